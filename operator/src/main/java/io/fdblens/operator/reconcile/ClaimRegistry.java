package io.fdblens.operator.reconcile;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.Digest;
import io.fdblens.operator.objects.Workloads;
import io.fdblens.operator.status.CheckResult;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which resource holds each cluster name and each FoundationDB database. A resource keeps
 * them for as long as its spec names them. Any other resource that names the same one waits.
 *
 * <p>Decisions are made one at a time and remembered here, since a new status takes a moment to
 * reach the informer's cache. After a restart the claims are read from the statuses. If two of
 * those conflict, the older resource wins.
 */
final class ClaimRegistry {
  /**
   * How long others wait for a holder to learn its database's id, if theirs may be the same
   * database.
   */
  private static final Duration GRACE = Duration.ofMinutes(1);

  private static final Comparator<ProfileAnalyzer> AGE =
      Comparator.comparing(ProfileAnalyzer::created)
          .thenComparing(ProfileAnalyzer::namespace)
          .thenComparing(ProfileAnalyzer::name);

  /**
   * What a resource asks for. The first three are hashes, as in {@link Claim}.
   *
   * @param connection null for a capture, and so is the description
   * @param heartbeat from an ingester with the resource's present configuration
   */
  record Request(
      String history,
      @Nullable String connection,
      @Nullable String description,
      @Nullable Heartbeat heartbeat) {
    static Request of(Workloads workloads, @Nullable Heartbeat heartbeat) {
      Endpoint clickHouse = workloads.inputs().clickHouse();
      String history =
          Digest.of(
              CharMatcher.is('/').trimTrailingFrom(clickHouse.url()),
              clickHouse.database(),
              workloads.clusterName());
      String text = workloads.inputs().connectionString();
      return text == null
          ? new Request(history, null, null, heartbeat)
          : new Request(
              history, Digest.of(text), Digest.of(text.substring(0, text.indexOf(':'))), heartbeat);
    }
  }

  /**
   * @param claim what the resource holds from now on
   * @param blocker failed if another holds what it asks for, and pending if that is not known yet
   */
  record Decision(Claim claim, @Nullable CheckResult blocker) {}

  private record Grant(Claim claim, Instant connectedAt) {}

  private final Map<String, Grant> grants = new HashMap<>();
  private final Supplier<List<ProfileAnalyzer>> resources;
  private final Instant started;

  ClaimRegistry(Supplier<List<ProfileAnalyzer>> resources, Instant started) {
    this.resources = resources;
    this.started = started;
  }

  synchronized Claim held(ProfileAnalyzer resource) {
    return grant(resource).claim();
  }

  synchronized void forget(ProfileAnalyzer resource) {
    grants.remove(resource.uid());
  }

  synchronized Decision decide(ProfileAnalyzer resource, Request request, Instant now) {
    Grant before = grant(resource);
    Decision decision = new RequestCheck(resource, before.claim(), request, now).decision();
    boolean moved = !Objects.equals(before.claim().connection(), decision.claim().connection());
    grants.put(resource.uid(), new Grant(decision.claim(), moved ? now : before.connectedAt()));
    return decision;
  }

  private Grant grant(ProfileAnalyzer resource) {
    Grant grant = grants.get(resource.uid());
    return grant != null
        ? grant
        : new Grant(requireNonNullElse(resource.reported().claim(), Claim.NONE), started);
  }

  /** Compares one request with what its own resource and all the others hold. */
  private final class RequestCheck {
    private final ProfileAnalyzer resource;
    private final Claim held;
    private final Request request;
    private final Instant now;
    private final @Nullable String databaseId;
    private final List<ProfileAnalyzer> others;

    RequestCheck(ProfileAnalyzer resource, Claim held, Request request, Instant now) {
      this.resource = resource;
      this.held = held;
      this.request = request;
      this.now = now;
      Heartbeat beat = request.heartbeat();
      databaseId =
          beat != null && request.connection() != null
              ? beat.databaseId()
              : held.databaseBehind(request.connection());
      others =
          resources.get().stream().filter(other -> !other.uid().equals(resource.uid())).toList();
    }

    Decision decision() {
      Optional<String> nameHolder = holder(Claim::history, request.history());
      Optional<String> databaseHolder =
          holder(Claim::connection, request.connection())
              .or(() -> holder(Claim::databaseId, databaseId));
      if (nameHolder.isPresent() || databaseHolder.isPresent()) {
        // It gains nothing, and keeps only what it had and still asks for.
        boolean keepsName = nameHolder.isEmpty() && same(held.history(), request.history());
        boolean keepsDatabase =
            databaseHolder.isEmpty() && same(held.connection(), request.connection());
        return new Decision(
            waiting(keepsName ? held.history() : null, keepsDatabase ? held : Claim.NONE),
            databaseHolder.isPresent()
                ? CheckResult.failed(
                    "DuplicateDatabase",
                    "the ProfileAnalyzer %s already reads this FoundationDB database; correct spec.clusterFile, or delete one of the two"
                        .formatted(databaseHolder.get()))
                : CheckResult.failed(
                    "DuplicateClusterName",
                    "the ProfileAnalyzer %s already writes under this cluster name in this ClickHouse database; change spec.clusterName"
                        .formatted(nameHolder.orElseThrow())));
      }
      return others.stream()
          .filter(this::mayBeTheSameDatabase)
          .findFirst()
          .map(
              other ->
                  new Decision(
                      waiting(request.history(), held),
                      CheckResult.pending(
                          Heartbeat.IDENTIFYING,
                          "waiting to learn whether the ProfileAnalyzer %s reads the same database"
                              .formatted(name(other)))))
          .orElseGet(() -> new Decision(granted(), null));
    }

    /**
     * The other resource that holds this part of a claim. If both hold it, the older one counts.
     */
    private Optional<String> holder(
        Function<Claim, @Nullable String> part, @Nullable String wanted) {
      boolean isMine = same(wanted, part.apply(held));
      return others.stream()
          .filter(other -> same(wanted, part.apply(held(other))))
          .filter(other -> !isMine || AGE.compare(other, resource) < 0)
          .min(AGE)
          .map(ClaimRegistry::name);
    }

    /**
     * Cluster files of one database share their description, the text before the colon. Those of
     * different databases may too, so only the database's id can decide.
     */
    private boolean mayBeTheSameDatabase(ProfileAnalyzer other) {
      Grant theirs = grant(other);
      if (!same(request.description(), theirs.claim().description())
          || same(request.connection(), held.connection())
          || same(databaseId, held.databaseId())) {
        return false;
      }
      return databaseId == null
          || (theirs.claim().confirmedDatabase() == null
              && now.isBefore(theirs.connectedAt().plus(GRACE)));
    }

    private Claim waiting(@Nullable String history, Claim database) {
      String connection = request.connection();
      return new Claim(
          history,
          database.connection(),
          database.description(),
          database.databaseId(),
          database.seenThrough(),
          same(history, held.history()) ? database.stored() : null,
          connection == null || databaseId == null ? null : new Claim.Seen(connection, databaseId));
    }

    private Claim granted() {
      Heartbeat beat = request.heartbeat();
      // If the history under this name is another database's, the name is not claimed, so that the
      // resource of that database can have it.
      String history =
          beat != null && beat.reason().equals(Heartbeat.NAME_TAKEN) ? null : request.history();
      // New coordinators give a new connection string, and the database stays held meanwhile.
      boolean keepsId = databaseId == null && same(request.description(), held.description());
      String id = keepsId ? held.databaseId() : databaseId;
      boolean stored =
          (beat != null && beat.state() == Heartbeat.State.RUNNING)
              || (held.storesProfiles()
                  && same(history, held.history())
                  && Objects.equals(id, held.databaseId()));
      return new Claim(
          history,
          request.connection(),
          request.description(),
          id,
          keepsId ? held.seenThrough() : id == null ? null : request.connection(),
          stored ? true : null,
          null);
    }
  }

  /** Null is unknown, and empty is a database without an id. Neither equals anything. */
  private static boolean same(@Nullable String one, @Nullable String other) {
    return one != null && !one.isEmpty() && one.equals(other);
  }

  private static String name(ProfileAnalyzer resource) {
    return resource.namespace() + "/" + resource.name();
  }
}
