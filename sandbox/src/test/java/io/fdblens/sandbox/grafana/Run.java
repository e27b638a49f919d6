package io.fdblens.sandbox.grafana;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.cli.Main;
import io.fdblens.sandbox.Scratch;
import io.fdblens.testing.Roles;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** How a command of {@code fdblens} ended, when run in this process. */
record Run(int exit, String output, String error) {
  static Run of(String... arguments) {
    try (Scratch directory = Scratch.temporary()) {
      List<String> line = new ArrayList<>(List.of(arguments));
      line.addAll(List.of("--output", directory.file("answer").toString()));
      StringWriter error = new StringWriter();
      int exit =
          Main.commandLine()
              .setErr(new PrintWriter(error, true))
              .execute(line.toArray(String[]::new));
      return new Run(
          exit,
          Files.exists(directory.file("answer")) ? directory.read("answer") : "",
          error.toString());
    }
  }

  /** On one cluster of {@link Histories}. The arguments are split at spaces. */
  static Run on(String cluster, String arguments) {
    String url = Histories.endpoint(Roles.DASHBOARD).url();
    return of(
        "%s --clickhouse %s --cluster-name %s".formatted(arguments, url, cluster).split(" ", -1));
  }

  JsonNode json() {
    try {
      return Sources.JSON.readTree(output);
    } catch (JsonProcessingException e) {
      throw new AssertionError(error, e);
    }
  }
}
