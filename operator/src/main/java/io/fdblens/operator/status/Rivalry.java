package io.fdblens.operator.status;

import com.google.common.base.CharMatcher;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.Digest;
import io.fdblens.operator.objects.Workloads;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides between resources that work on one database, or write under one name: the older wins. */
public final class Rivalry {
  /** How long a new resource that has not yet identified its database can hold up younger ones. */
  private static final Duration GRACE = Duration.ofMinutes(1);

  private static final Comparator<ProfileAnalyzer> AGE =
      Comparator.comparing((ProfileAnalyzer r) -> r.getMetadata().getCreationTimestamp())
          .thenComparing(ProfileAnalyzer::namespace)
          .thenComparing(ProfileAnalyzer::name);

  private Rivalry() {}

  /**
   * The last database seen is kept while the ingester is down, so that its claim does not lapse.
   */
  public static Claim claim(Workloads workloads, @Nullable Heartbeat heartbeat) {
    Endpoint clickHouse = workloads.inputs().clickHouse();
    String history =
        Digest.of(
            CharMatcher.is('/').trimTrailingFrom(clickHouse.url()),
            clickHouse.database(),
            workloads.clusterName());
    String text = workloads.inputs().connectionString();
    if (text == null) {
      return new Claim(history, null, null, null, null);
    }
    String connection = Digest.of(text);
    String description = Digest.of(text.substring(0, text.indexOf(':')));
    if (heartbeat != null && !heartbeat.databaseId().isEmpty()) {
      return new Claim(history, connection, description, heartbeat.databaseId(), connection);
    }
    Claim before = workloads.resource().reported().claim();
    return before == null
        ? new Claim(history, connection, description, null, null)
        : new Claim(history, connection, description, before.databaseId(), before.seenThrough());
  }

  /**
   * Failed if the resource has lost, pending if that cannot be told yet, and empty if it is free.
   */
  public static Optional<Verdict> judge(
      ProfileAnalyzer resource, Claim mine, List<ProfileAnalyzer> all, Instant now) {
    Verdict undecided = null;
    for (ProfileAnalyzer older :
        all.stream().filter(other -> AGE.compare(other, resource) < 0).sorted(AGE).toList()) {
      Claim theirs = older.reported().claim();
      if (theirs != null
          && (same(mine.connection(), theirs.connection())
              || same(mine.confirmedDatabase(), theirs.databaseId()))) {
        return Optional.of(
            Verdict.failed(
                "DuplicateDatabase",
                "the older ProfileAnalyzer %s already reads this FoundationDB database; delete one of the two"
                    .formatted(name(older))));
      }
      if (theirs != null && same(mine.history(), theirs.history())) {
        return Optional.of(
            Verdict.failed(
                "DuplicateClusterName",
                "the older ProfileAnalyzer %s already writes under this cluster name in this ClickHouse database; change spec.clusterName"
                    .formatted(name(older))));
      }
      if (undecided == null && mayBeTheSame(mine, older, now)) {
        undecided =
            Verdict.pending(
                "Identifying",
                "waiting to learn whether the older ProfileAnalyzer %s reads the same database"
                    .formatted(name(older)));
      }
    }
    return Optional.ofNullable(undecided);
  }

  private static boolean mayBeTheSame(Claim mine, ProfileAnalyzer older, Instant now) {
    Claim theirs = older.reported().claim();
    if (theirs == null) {
      return older.reported().observedGeneration() < 0 && isNew(older, now);
    }
    return same(mine.description(), theirs.description())
        && (mine.confirmedDatabase() == null || (theirs.databaseId() == null && isNew(older, now)));
  }

  private static boolean isNew(ProfileAnalyzer resource, Instant now) {
    return now.isBefore(resource.created().plus(GRACE));
  }

  private static boolean same(@Nullable String mine, @Nullable String theirs) {
    return mine != null && mine.equals(theirs);
  }

  private static String name(ProfileAnalyzer resource) {
    return resource.namespace() + "/" + resource.name();
  }
}
