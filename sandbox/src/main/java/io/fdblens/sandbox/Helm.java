package io.fdblens.sandbox;

import io.fdblens.core.Problem;
import io.fdblens.engine.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the helm on the PATH, with its state in a scratch directory. */
public record Helm(ScratchDirectory scratch, Path kubeconfig) {
  public static final String CHART = Checkout.file("manifests/chart").toString();

  /** Renders the chart without a cluster. The settings are helm's --set. */
  public static String template(ScratchDirectory scratch, String settings) {
    return new Helm(scratch, scratch.file("no-kubeconfig"))
        .run(
            "template",
            "fdblens",
            CHART,
            "--namespace=" + AppliedResource.OPERATOR_NAMESPACE,
            "--kube-version=1.34.0",
            "--set=crd.install=false," + settings);
  }

  public String run(String... arguments) {
    Path helm =
        Machine.program("helm").orElseThrow(() -> new Problem("NoHelm", "helm is not on the PATH"));
    List<String> command = new ArrayList<>(List.of(helm.toString()));
    command.addAll(List.of(arguments));
    return scratch.run(
        Map.of("HOME", scratch.path().toString(), "KUBECONFIG", kubeconfig.toString()), command);
  }
}
