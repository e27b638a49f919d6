package io.fdblens.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import com.google.common.util.concurrent.Uninterruptibles;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.clickhouse.StatementAdapter;
import io.fdblens.core.spec.Spec;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.ingester.run.IngestConfig;
import io.fdblens.ingester.run.Ingester;
import io.fdblens.ingester.source.KeySpace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A source loaded into a ClickHouse of its own, which no other user of the machine can read. Its
 * files hold keys, so they are removed even if the command is interrupted.
 */
final class PrivateHistory implements AutoCloseable {
  private final Path directory = Files.createTempDirectory("fdblens-report-");
  private @Nullable LocalClickHouse server;
  private @Nullable KeySpace keys;
  private @Nullable Ingester follower;
  private @Nullable Thread following;
  private volatile boolean interrupted;

  PrivateHistory() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::abandon));
  }

  /** Returns at the end of the source. If it is to be followed, reading goes on until the close. */
  Endpoint load(SourceOptions source, Spec spec, @Nullable String clusterName, boolean follow) {
    try (Progress progress = new Progress("Reading")) {
      KeySpace opened = source.open(spec, progress);
      keys = opened;
      String cluster = requireNonNullElse(clusterName, ConfigOptions.DEFAULT_CLUSTER);
      IngestConfig once = IngestConfig.once(cluster, start(), spec);
      new Ingester(once, opened).run();
      if (follow) {
        follow(once, opened);
      } else {
        freezeCoverage(once);
      }
      return once.endpoint();
    }
  }

  private static void freezeCoverage(IngestConfig finished) {
    List<String> statements = StatementAdapter.split(Sql.load("cli/freeze_coverage"));
    try (ClickHouse clickHouse = new ClickHouse(finished.endpoint())) {
      clickHouse.execute(statements.get(0), Map.of("cluster", finished.cluster()));
      clickHouse.execute(statements.get(1), Map.of());
    }
  }

  /** Its heartbeats tell the reader of the history about any failure. */
  private synchronized void follow(IngestConfig once, KeySpace opened) {
    follower =
        new Ingester(
            new IngestConfig(
                once.cluster(),
                once.endpoint(),
                once.spec(),
                false,
                once.instance(),
                once.configHash(),
                once.maskKey()),
            opened);
    following = new Thread(follower::run, "follower");
    following.setDaemon(true);
    following.start();
  }

  private synchronized Endpoint start() {
    try {
      String profile =
          Resources.toString(
              Resources.getResource(PrivateHistory.class, "private_profile.xml"), UTF_8);
      server =
          LocalClickHouse.start(
              directory,
              LocalClickHouse.Options.defaults().withUsersXml(profile).withRandomPassword());
    } catch (IllegalStateException | IOException e) {
      throw new Problem("EngineUnavailable", String.valueOf(e.getMessage()), e);
    }
    return new Endpoint(server.url(), "fdb_profiles", server.user(), server.password(), null);
  }

  /** The work under way now fails because its server is gone, and that must not be logged. */
  private void abandon() {
    interrupted = true;
    Logging.silence();
    remove();
  }

  /** After an interrupt it waits for the end of the process, so that no failure is reported. */
  @Override
  public void close() {
    remove();
    if (keys != null) {
      keys.close();
    }
    if (interrupted) {
      Uninterruptibles.joinUninterruptibly(Thread.currentThread());
    }
  }

  private synchronized void remove() {
    if (follower != null && following != null) {
      follower.stop();
      Uninterruptibles.joinUninterruptibly(following, Duration.ofSeconds(2));
    }
    if (server != null) {
      server.close();
    }
    try {
      if (Files.exists(directory)) {
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
