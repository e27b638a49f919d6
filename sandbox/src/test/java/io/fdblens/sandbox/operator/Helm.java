package io.fdblens.sandbox.operator;

import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs helm with its state in a scratch directory. */
record Helm(ScratchDirectory scratch, Path kubeconfig) {
  static final String CHART = Checkout.file("manifests/chart").toString();

  String run(String... arguments) {
    List<String> command = new ArrayList<>(List.of(Servers.program("helm")));
    command.addAll(List.of(arguments));
    return scratch.run(
        Map.of("HOME", scratch.path().toString(), "KUBECONFIG", kubeconfig.toString()), command);
  }
}
