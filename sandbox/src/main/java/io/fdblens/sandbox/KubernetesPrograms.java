package io.fdblens.sandbox;

import io.fdblens.core.Problem;
import io.fdblens.engine.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds Kubernetes' programs in KUBEBUILDER_ASSETS or on the PATH, else takes conda-forge's. */
public final class KubernetesPrograms {
  private static final String VERSION = "1.34.3";
  private static final Path PREFIX = Machine.cache().resolve("kubernetes-" + VERSION);

  private KubernetesPrograms() {}

  /** Why a control plane cannot run on this machine, if it cannot. */
  static Optional<String> unavailable() {
    if (Machine.program("openssl").isEmpty()) {
      return Optional.of("Kubernetes needs a certificate, and openssl is not on the PATH");
    }
    return Stream.of("etcd", "kube-apiserver", "kube-controller-manager", "kubectl")
        .filter(name -> installed(name).isEmpty() && Machine.program("micromamba").isEmpty())
        .findFirst()
        .map(KubernetesPrograms::missing);
  }

  public static synchronized String find(String name) {
    if (installed(name).isEmpty() && Machine.program("micromamba").isPresent()) {
      System.err.println("Fetching Kubernetes " + VERSION + " (once) into " + PREFIX);
      try (ScratchDirectory scratch = ScratchDirectory.temporary()) {
        scratch.run(
            "micromamba",
            "create",
            "--yes",
            "--prefix=" + PREFIX,
            "--override-channels",
            "--channel=conda-forge",
            "etcd",
            "kubernetes=" + VERSION);
      }
    }
    return installed(name).orElseThrow(() -> new Problem("NoKubernetes", missing(name))).toString();
  }

  private static Optional<Path> installed(String name) {
    return Optional.ofNullable(System.getenv("KUBEBUILDER_ASSETS"))
        .map(assets -> Path.of(assets, name).toAbsolutePath())
        .filter(Files::isExecutable)
        .or(() -> Machine.program(name))
        .or(() -> Optional.of(PREFIX.resolve("bin/" + name)).filter(Files::isExecutable));
  }

  private static String missing(String name) {
    return name
        + " is not in KUBEBUILDER_ASSETS or on the PATH. Install it, or install micromamba,"
        + " which can fetch it.";
  }
}
