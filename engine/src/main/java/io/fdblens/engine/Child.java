package io.fdblens.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A process that ends with this JVM, even when the JVM is killed. Its output goes to a file. */
public final class Child implements AutoCloseable {
  // Only the JVM holds the other end of standard input, so the read returns when the JVM is gone.
  // The exec keeps the shell's process id, so signals reach the program itself.
  private static final String TETHER =
      "exec 3<&0; (trap '' INT TERM HUP; read -r _ <&3; kill -9 $$) >/dev/null 2>&1 &"
          + " exec \"$@\" 3<&-";
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final Duration GRACE = Duration.ofSeconds(10);
  private static final int LAST_LINES = 15;

  private final Process process;
  private final Path log;

  private Child(Process process, Path log) {
    this.process = process;
    this.log = log;
  }

  /** Runs a command in the log's directory, with these additions to the environment. */
  public static Child start(List<String> command, Map<String, String> environment, Path log) {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(log.toAbsolutePath().resolveSibling("").toFile());
    builder.environment().putAll(environment);
    return start(builder, log);
  }

  /** Runs the builder's command, and appends both of its output streams to the log. */
  public static Child start(ProcessBuilder builder, Path log) {
    List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", TETHER, "sh"));
    command.addAll(builder.command());
    builder.command(command).redirectErrorStream(true);
    builder.redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    try {
      return new Child(builder.start(), log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Process process() {
    return process;
  }

  /** Everything in the log so far. */
  public String output() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for a server to come up. One that exits or takes too long is killed and reported. */
  public Child awaitReady(String name, BooleanSupplier ready) {
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    while (!ready.getAsBoolean()) {
      if (!process.isAlive() || System.nanoTime() - deadline > 0) {
        kill();
        throw failure(name + " did not start");
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
    return this;
  }

  /** Waits for the end of a command that has to succeed, and returns its output. */
  public String awaitSuccess(String name) {
    int code = process.onExit().join().exitValue();
    if (code != 0) {
      throw failure(name + " failed with exit code " + code);
    }
    return output();
  }

  /** Sends SIGKILL and waits for the end. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Sends SIGTERM, then SIGKILL if the grace period runs out. Returns the exit code. */
  public int stop(Duration grace) {
    // Process.destroy would also close standard input, which pulls the tether.
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, grace.toMillis(), TimeUnit.MILLISECONDS).join();
    kill();
    return process.exitValue();
  }

  @Override
  public void close() {
    stop(GRACE);
  }

  private IllegalStateException failure(String what) {
    List<String> lines = output().lines().toList();
    List<String> last = lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size());
    return new IllegalStateException(what + ":\n" + String.join("\n", last));
  }
}
