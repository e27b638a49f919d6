package io.fdblens.sandbox;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The servers and processes that a command has started, and a directory for their files. They are
 * stopped, newest first, at the end or on Ctrl-C.
 */
public final class StartedServers implements AutoCloseable {
  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final ScratchDirectory directory = own(ScratchDirectory.temporary());

  public StartedServers() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  public ScratchDirectory directory() {
    return directory;
  }

  public synchronized <T extends AutoCloseable> T own(T thing) {
    started.push(thing);
    return thing;
  }

  /** Leaves the directory in place at the end, for its logs. */
  public synchronized void keepFiles() {
    started.remove(directory);
  }

  @Override
  public synchronized void close() {
    while (!started.isEmpty()) {
      try {
        started.pop().close();
      } catch (Exception e) {
        System.err.println("Could not clean up: " + e);
      }
    }
  }
}
