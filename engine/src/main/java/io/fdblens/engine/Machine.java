package io.fdblens.engine;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** What local servers need from the machine: ports, programs and a place for downloads. */
public final class Machine {
  public static final String LOOPBACK = "127.0.0.1";

  // Below the ephemeral range, so no outgoing connection takes a port while its server restarts.
  private static final int FIRST_PORT = 10_000;
  private static final int END_PORT = 32_000;
  private static final Set<Integer> TRIED = ConcurrentHashMap.newKeySet();

  private Machine() {}

  /** A loopback port that is free now, and that this JVM has not handed out before. */
  public static int freePort() {
    return ThreadLocalRandom.current()
        .ints(END_PORT - FIRST_PORT, FIRST_PORT, END_PORT)
        .filter(port -> TRIED.add(port) && isFree(port))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("No port is free on " + LOOPBACK));
  }

  /** Whether a server could listen on this loopback port now. */
  public static boolean isFree(int port) {
    // The probe must not listen. A process that another thread is starting holds a copy of it for a
    // moment, and a listening copy would take the port.
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.setReuseAddress(true);
      socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Looks a program up on the PATH. */
  public static Optional<Path> program(String name) {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(directory -> Path.of(directory, name).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** Where downloads are kept between runs. */
  public static Path cache() {
    String base = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    return base.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".cache", "fdblens")
        : Path.of(base, "fdblens").toAbsolutePath();
  }
}
