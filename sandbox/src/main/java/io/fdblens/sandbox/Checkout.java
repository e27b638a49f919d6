package io.fdblens.sandbox;

import io.fdblens.core.Problem;
import io.fdblens.engine.Child;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The working tree, which the system property {@code fdblens.root} names. */
public final class Checkout {
  private Checkout() {}

  public static Path file(String relative) {
    return Path.of(System.getProperty("fdblens.root", ".")).toAbsolutePath().resolve(relative);
  }

  /** The packaged command, as users get it. */
  public static Path command() {
    Path command = file("cli/target/fdblens/bin/fdblens");
    if (!Files.exists(command)) {
      throw new Problem("NotBuilt", command + " is missing. Run Maven up to the package phase.");
    }
    return command;
  }

  /** Starts the packaged command in the log's directory. */
  public static Child fdblens(Path log, Map<String, String> environment, String... arguments) {
    List<String> command = new ArrayList<>(List.of(command().toString()));
    command.addAll(List.of(arguments));
    return Child.start(command, environment, log);
  }

  /** The command line that runs one of the sandbox's own commands in another JVM. */
  public static List<String> sandbox(List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dfdblens.root=" + file(""),
                "-cp",
                System.getProperty("java.class.path"),
                "io.fdblens.sandbox.SandboxMain"));
    command.addAll(arguments);
    return command;
  }
}
