package io.fdblens.sandbox.pods;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fdblens.engine.Child;
import io.fdblens.engine.Machine;
import io.fdblens.sandbox.ScratchDirectory;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns one container into a process, with its mount paths and ports made local. */
final class ContainerLauncher {
  private static final String TOKEN_MOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";
  private static final String TERMINATION_LOG = "termination-log";
  private static final Pattern ANY_ADDRESS =
      Pattern.compile("(?<=^|=)(?:0\\.0\\.0\\.0|\\[::])?:(\\d+)$");

  private final LocalNode node;
  private final Pod pod;
  private final Container container;
  private final Volumes volumes;
  private final ScratchDirectory directory;
  private final Map<String, Path> mounts = new HashMap<>();
  private final Map<Integer, Integer> ports = new HashMap<>();

  ContainerLauncher(
      LocalNode node, Pod pod, Container container, Volumes volumes, ScratchDirectory directory) {
    this.node = node;
    this.pod = pod;
    this.container = container;
    this.volumes = volumes;
    this.directory = directory;
    for (VolumeMount mount : container.getVolumeMounts()) {
      mounts.put(mount.getMountPath(), volumes.path(mount.getName()));
    }
    mounts.put(container.getTerminationMessagePath(), directory.file(TERMINATION_LOG));
    container.getPorts().forEach(port -> ports.put(port.getContainerPort(), Machine.freePort()));
    directory.write("log", "");
  }

  Child launch() {
    volumes.refresh();
    directory.write(TERMINATION_LOG, "");
    ContainerEnvironment environment =
        new ContainerEnvironment(node.client(), pod, container, this::localize);
    ProcessBuilder builder =
        new ProcessBuilder(
                node.images()
                    .commandLine(
                        container.getImage(),
                        container.getCommand().stream().map(environment::expand).toList(),
                        container.getArgs().stream().map(environment::expand).toList()))
            .directory(directory.path().toFile());
    Map<String, String> variables = builder.environment();
    variables.keySet().removeIf(name -> !name.equals("PATH"));
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put("HOSTNAME", pod.getMetadata().getName());
    variables.put("KUBECONFIG", kubeconfig().toString());
    variables.putAll(environment.variables());
    // Pods share the machine's few cores, and start sooner without the optimising compiler.
    variables.put(
        "JAVA_OPTS",
        "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=%s %s"
            .formatted(directory.directory("tmp").path(), variables.getOrDefault("JAVA_OPTS", "")));
    return Child.start(builder, directory.file("log"));
  }

  boolean declares(int containerPort) {
    return ports.containsKey(containerPort);
  }

  String address(int containerPort) {
    return Machine.LOOPBACK
        + ":"
        + requireNonNull(ports.get(containerPort), "The container declares no such port");
  }

  String log() {
    return directory.read("log");
  }

  String terminationMessage() {
    return directory.read(TERMINATION_LOG);
  }

  /** A pod without a token gets a file that does not exist, and so never the user's own. */
  private Path kubeconfig() {
    return mounts.containsKey(TOKEN_MOUNT)
        ? node.kubeconfigs()
            .apply(pod.getMetadata().getNamespace(), pod.getSpec().getServiceAccountName())
        : directory.file("no-kubeconfig");
  }

  private String localize(String text) {
    String longestFirst =
        mounts.keySet().stream()
            .sorted(comparing(String::length).reversed())
            .map(Pattern::quote)
            .collect(joining("|"));
    String withPaths =
        Pattern.compile("(?<=^|[=:,\\s])(?:" + longestFirst + ")(?![\\w.-])")
            .matcher(text)
            .replaceAll(path -> Matcher.quoteReplacement(String.valueOf(mounts.get(path.group()))));
    return ANY_ADDRESS
        .matcher(withPaths)
        .replaceAll(any -> listener(Integer.parseInt(any.group(1))));
  }

  private String listener(int port) {
    return declares(port) ? address(port) : Machine.LOOPBACK + ":" + Machine.freePort();
  }
}
