package io.fdblens.sandbox.grafana;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.cli.Main;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.testing.Roles;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** How a command of {@code fdblens} ended, when run in this process. */
record Run(int exit, String output, String error) {
  static Run of(String... arguments) {
    try (ScratchDirectory directory = ScratchDirectory.temporary()) {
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

  /** A command that fdblens has printed, as a shell would pass it on. */
  static Run pasted(String command) {
    try (ScratchDirectory directory = ScratchDirectory.temporary()) {
      return of(arguments(directory, List.of(command)).get(0).toArray(String[]::new));
    }
  }

  /** The arguments that a shell in this directory gives to each command. */
  static List<List<String>> arguments(ScratchDirectory directory, List<String> commands) {
    String script = "fdblens() { printf '%s\\t' \"$@\"; echo; }\n" + String.join("\n", commands);
    return directory
        .run("sh", directory.write("pasted.sh", script).toString())
        .lines()
        .map(line -> List.of(line.substring(0, line.length() - 1).split("\t", -1)))
        .toList();
  }

  /** The commands that its text offers, in order. */
  List<String> commands() {
    return output
        .lines()
        .map(String::strip)
        .filter(line -> line.startsWith("$ fdblens "))
        .map(line -> line.substring(2))
        .toList();
  }

  JsonNode json() {
    try {
      return Sources.JSON.readTree(output);
    } catch (JsonProcessingException e) {
      throw new AssertionError(error, e);
    }
  }
}
