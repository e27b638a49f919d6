package io.fdblens.cli;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.FoundationDbSpec;
import io.fdblens.operator.HelpForSdkMeters;
import io.fdblens.operator.OperatorProcess;
import io.fdblens.operator.objects.DefaultImages;
import io.fdblens.operator.objects.ResourceDefaults;
import io.fdblens.operator.reconcile.OperatorSettings;
import io.fdblens.operator.reconcile.SchemaLogin;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
      names = "--client-versions",
      split = ",",
      paramLabel = "RELEASE",
      description = "Which release to copy each client library from, such as 7.3.78 for no AVX.")
  List<String> clientVersions = new ArrayList<>();

  @Option(
      names = "--defaults",
      paramLabel = "FILE",
      description = "YAML with clickhouse and pod, for resources that leave them out.")
  @Nullable Path defaultsFile;

  @Option(
      names = "--schema-login",
      paramLabel = "DIRECTORY",
      description =
          "Holds username, password and perhaps ca.crt, with which the default ClickHouse's schema is made.")
  @Nullable Path schemaLogin;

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
          "The longest time between two reads of a resource's Secrets and heartbeat. Default: ${DEFAULT-VALUE}.")
  int resync;

  @Option(
      names = "--cleanup-deadline",
      paramLabel = "SECONDS",
      defaultValue = "120",
      description = "How long each try to turn profiling off may take. Default: ${DEFAULT-VALUE}.")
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
          BadInput.USAGE, "--resync must be at least 1, and --cleanup-deadline at least 0");
    }
    if (!clientVersions.stream().allMatch(version -> version.matches(FoundationDbSpec.VERSION))) {
      throw new Problem(BadInput.USAGE, "--client-versions takes full releases, such as 7.3.78");
    }
    ResourceDefaults defaults =
        defaultsFile == null ? ResourceDefaults.NONE : ResourceDefaults.read(defaultsFile);
    OperatorSettings settings =
        new OperatorSettings(
            new DefaultImages(image, clientImage, clientVersions, false),
            defaults,
            schemaLogin == null ? null : new SchemaLogin(schemaLogin, defaults.clickHouseSpec()),
            Duration.ofSeconds(resync),
            Duration.ofSeconds(cleanupDeadline));
    ProbeServer probes = new ProbeServer(new HelpForSdkMeters());
    OperatorProcess operator = new OperatorProcess(settings, namespaces, probes.registry());
    if (listen != null) {
      probes.serve(listen, operator::livenessProblem, operator::readinessProblem);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(operator::close));
    operator.run();
  }
}
