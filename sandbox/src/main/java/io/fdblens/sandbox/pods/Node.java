package io.fdblens.sandbox.pods;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fdblens.sandbox.Scratch;
import java.nio.file.Path;
import java.util.function.BiFunction;

/** What all pods of one runner share. */
record Node(
    KubernetesClient client,
    Scratch directory,
    BiFunction<String, String, Path> kubeconfigs,
    Images images) {
  static final String NAME = "sandbox";

  Path claim(String namespace, String name) {
    return directory.directory("claims/" + namespace + "/" + name).path();
  }
}
