package io.fdblens.sandbox.manifests;

import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.Helm;
import io.fdblens.sandbox.ScratchDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "manifests",
    description = "Write the CRD from the Java records, and the Kustomize base from the chart.")
public final class ManifestsCommand implements Runnable {
  /** The chart has its own copy, since Flux drops symbolic links. */
  public static final List<String> CRD_FILES =
      List.of("crds/profileanalyzers.fdblens.io.yaml", "manifests/chart/files/crd.yaml");

  public static final String BASE_FILE = "manifests/base/operator.yaml";

  @Override
  public void run() {
    CRD_FILES.forEach(file -> write(file, CrdGenerator.crd()));
    try (ScratchDirectory scratch = ScratchDirectory.temporary()) {
      write(
          BASE_FILE,
          "# Generated from the chart by ./fdblens manifests. Do not edit.\n"
              + Helm.template(scratch, ""));
    }
  }

  private static void write(String file, String text) {
    try {
      Files.writeString(Checkout.file(file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    System.out.println("Wrote " + file);
  }
}
