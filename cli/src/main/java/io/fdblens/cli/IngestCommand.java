package io.fdblens.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.run.IngestConfig;
import io.fdblens.ingester.run.Ingester;
import io.fdblens.ingester.run.IngesterMetrics;
import io.fdblens.ingester.run.IngesterStatus;
import io.fdblens.ingester.source.KeySpace;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.config.MeterFilter;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "ingest",
    sortOptions = false,
    description = "Tails the profile buffer into ClickHouse, creating the schema if it may.")
final class IngestCommand implements Runnable {
  private static final int TERMINATED = 143;

  @ArgGroup(multiplicity = "1")
  private SourceOptions source;

  @Mixin private ClickHouseOptions clickHouse;

  @Mixin private ConfigOptions configOptions;

  @Option(names = "--once", description = "Stop at the end of the buffer.")
  private boolean once;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "Serve /metrics, /livez and /readyz here.")
  private @Nullable String listen;

  @Option(
      names = "--instance",
      paramLabel = "NAME",
      description = "This ingester's name in heartbeats. Default: the host's name.")
  private @Nullable String instance;

  @Option(names = "--config-hash", defaultValue = "", hidden = true)
  private String configHash;

  @Option(names = "--owner", defaultValue = "", hidden = true)
  private String owner;

  @Option(names = "--identify-only", hidden = true)
  private boolean identifyOnly;

  @Option(names = "--cluster-file-hash", hidden = true)
  private @Nullable String clusterFileHash;

  @Mixin
  @SuppressWarnings("unused") // It acts while the flags are parsed.
  private LogOptions log;

  private volatile @Nullable Ingester ingester;

  @Override
  public void run() {
    Logger logger = LoggerFactory.getLogger(IngestCommand.class);
    IngestConfig config = config();
    if (clusterFileHash != null) {
      source.pinClusterFile(clusterFileHash);
    }
    ProbeServer probes =
        listen == null
            ? null
            : new ProbeServer(MeterFilter.commonTags(Tags.of("cluster", config.cluster())));
    if (probes != null && listen != null) {
      Problem opening = new Problem("Starting", "the ingester is opening its source");
      probes.serve(
          listen,
          () -> status().flatMap(IngesterStatus::stuck),
          () -> status().map(IngesterStatus::unready).orElse(Optional.of(opening)));
    }
    CountDownLatch ended = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> terminate(ended)));
    try (Progress progress = new Progress("Ingesting", once && Progress.stderrIsTerminal());
        KeySpace keys = source.open(config.spec(), progress)) {
      Ingester running = new Ingester(config, keys);
      ingester = running;
      if (probes != null) {
        new IngesterMetrics(running.status()).bindTo(probes.registry());
        probes.add(new TrafficCollector(config.cluster(), running.status().traffic));
      }
      if (!once) {
        logger.info("Ingesting {} as {}", config.cluster(), config.endpoint());
      }
      running.run();
    } finally {
      ended.countDown();
    }
    status()
        .map(status -> status.counters)
        .ifPresent(
            done ->
                logger.info(
                    "Stored {} attempts with {} operations as {}; history gaps: {}",
                    done.records(),
                    done.events(),
                    config.cluster(),
                    done.gaps()));
  }

  private IngestConfig config() {
    Spec spec = configOptions.spec();
    Endpoint endpoint = clickHouse.required(spec.clickhouse());
    // A restarted service has the same instance name, so it need not wait for its predecessor's
    // heartbeat to age. A single run has another name, so that it waits for a running service.
    String host = System.getenv().getOrDefault("HOSTNAME", "local") + (once ? "-once" : "");
    return new IngestConfig(
        requireNonNullElse(configOptions.clusterName(spec), ConfigOptions.DEFAULT_CLUSTER),
        endpoint,
        spec,
        once,
        requireNonNullElse(instance, host),
        configHash,
        spec.masksKeys() ? MaskKey.required() : "",
        owner,
        identifyOnly);
  }

  private Optional<IngesterStatus> status() {
    return Optional.ofNullable(ingester).map(Ingester::status);
  }

  /**
   * Runs on SIGTERM. The ingester loses nothing by a crash, so after two seconds the process ends
   * even if a call to a database is hanging.
   */
  private void terminate(CountDownLatch ended) {
    if (ended.getCount() > 0) {
      Optional.ofNullable(ingester).ifPresent(Ingester::stop);
      boolean unused = Uninterruptibles.awaitUninterruptibly(ended, Duration.ofSeconds(2));
      Runtime.getRuntime().halt(once ? TERMINATED : 0);
    }
  }
}
