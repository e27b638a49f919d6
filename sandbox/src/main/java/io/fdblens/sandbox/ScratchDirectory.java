package io.fdblens.sandbox;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.fdblens.engine.Child;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A directory for a server's files. I/O errors are thrown as unchecked exceptions. */
public record ScratchDirectory(Path path) implements AutoCloseable {
  private static final AtomicInteger LOGS = new AtomicInteger();

  public ScratchDirectory {
    try {
      path = Files.createDirectories(path.toAbsolutePath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A new directory that only this user can enter. */
  public static ScratchDirectory temporary() {
    try {
      return new ScratchDirectory(Files.createTempDirectory("fdblens-"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ScratchDirectory directory(String name) {
    return new ScratchDirectory(file(name));
  }

  public Path file(String name) {
    return path.resolve(name);
  }

  /** A name for a log that no other process writes to. */
  public Path newLog(String program) {
    return file(program + "-" + LOGS.incrementAndGet() + ".log");
  }

  public Path write(String name, String text) {
    try {
      return Files.writeString(file(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String read(String name) {
    try {
      return Files.readString(file(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a command here that has to succeed, and returns its output. */
  public String run(Map<String, String> environment, List<String> command) {
    String program = String.valueOf(Path.of(command.get(0)).getFileName());
    return Child.start(command, environment, newLog(program)).awaitSuccess(program);
  }

  public String run(String... command) {
    return run(Map.of(), List.of(command));
  }

  /** Deletes the directory and everything in it. */
  @Override
  public void close() {
    try {
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
