package io.fdblens.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prometheus's own checks. */
public final class Promtool {
  private Promtool() {}

  /** Fails unless the text parses and follows Prometheus's conventions. */
  public static void checkMetrics(Path directory, String metrics)
      throws IOException, InterruptedException {
    Process check =
        new ProcessBuilder(Servers.program("promtool"), "check", "metrics")
            .redirectInput(Files.writeString(directory.resolve("metrics.txt"), metrics).toFile())
            .redirectErrorStream(true)
            .start();
    String complaints = new String(check.getInputStream().readAllBytes(), UTF_8);
    assertThat(check.waitFor()).as(complaints).isZero();
  }
}
