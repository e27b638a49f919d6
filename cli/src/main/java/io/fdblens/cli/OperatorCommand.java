package io.fdblens.cli;

import io.fdblens.core.Problem;
import io.fdblens.operator.OperatorProcess;
import io.fdblens.operator.objects.Images;
import io.fdblens.operator.reconcile.Settings;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "operator", description = "Runs the Kubernetes operator.", sortOptions = false)
final class OperatorCommand implements Runnable {
  @Option(
      names = "--image",
      required = true,
      paramLabel = "IMAGE",
      description = "The fdblens image for ingesters and Jobs.")
  String image;

  @Option(
      names = "--client-image",
      paramLabel = "REPOSITORY",
      defaultValue = "foundationdb/fdb-kubernetes-monitor",
      description =
          "Where FoundationDB's client libraries are copied from. Default: ${DEFAULT-VALUE}.")
  String clientImage;

  @Option(
      names = "--namespace",
      split = ",",
      paramLabel = "NAME",
      description = "A namespace to watch; repeat it for more. Default: all.")
  Set<String> namespaces = new TreeSet<>();

  @Option(
      names = "--resync",
      paramLabel = "SECONDS",
      defaultValue = "15",
      description =
          "The longest time between two looks at a resource's Secrets and heartbeat. Default: ${DEFAULT-VALUE}.")
  int resync;

  @Option(
      names = "--cleanup-deadline",
      paramLabel = "SECONDS",
      defaultValue = "120",
      description =
          "How long a deletion waits for profiling to be turned off. Default: ${DEFAULT-VALUE}.")
  int cleanupDeadline;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "Serve /metrics, /livez and /readyz here.")
  @Nullable String listen;

  @Mixin LogOptions log;

  @Override
  public void run() {
    if (resync < 1 || cleanupDeadline < 0) {
      throw new Problem(
          "InvalidUsage", "--resync must be at least 1, and --cleanup-deadline at least 0");
    }
    Settings settings =
        new Settings(
            new Images(image, clientImage),
            Duration.ofSeconds(resync),
            Duration.ofSeconds(cleanupDeadline));
    Probes probes = new Probes();
    OperatorProcess operator = new OperatorProcess(settings, namespaces, probes.registry());
    if (listen != null) {
      probes.serve(listen, operator::deafness, operator::unreadiness);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(operator::close));
    operator.run();
  }
}
