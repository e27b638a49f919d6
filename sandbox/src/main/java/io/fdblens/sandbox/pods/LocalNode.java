package io.fdblens.sandbox.pods;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fdblens.sandbox.ScratchDirectory;
import java.nio.file.Path;
import java.util.function.BiFunction;

/** What all pods of one runner share. */
record LocalNode(
    KubernetesClient client,
    ScratchDirectory directory,
    BiFunction<String, String, Path> kubeconfigs,
    LocalImages images) {
  static final String NAME = "sandbox";

  Path claim(String namespace, String name) {
    return directory.directory("claims/" + namespace + "/" + name).path();
  }
}
