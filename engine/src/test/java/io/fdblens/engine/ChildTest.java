package io.fdblens.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildTest {
  @TempDir Path directory;

  @Test
  void aServerEndsWhenItsParentIsKilled() {
    int port = Machine.freePort();
    Child parent = java(Parent.class, port, directory.resolve("parent.log"));
    parent.awaitReady("The parent", () -> parent.output().contains("up"));
    assertThat(Machine.isFree(port)).isFalse();

    parent.kill();
    await().atMost(Duration.ofMinutes(1)).until(() -> Machine.isFree(port));
  }

  @Test
  void aServerThatExitsIsReportedWithItsLastWords() {
    Child server =
        Child.start(List.of("sh", "-c", "echo no disk >&2"), Map.of(), directory.resolve("log"));
    assertThatThrownBy(() -> server.awaitReady("The server", () -> false))
        .hasMessage("The server did not start:\nno disk");
  }

  private static Child java(Class<?> main, int port, Path log) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    return Child.start(List.of(java, "-cp", classes, main.getName(), "" + port), Map.of(), log);
  }

  static final class Parent {
    public static void main(String[] args) {
      Child server = java(Server.class, Integer.parseInt(args[0]), Path.of("server.log"));
      server.awaitReady("The server", () -> server.output().contains("up"));
      System.out.println("up");
      server.awaitSuccess("The server");
    }
  }

  static final class Server {
    public static void main(String[] args) throws IOException {
      try (var socket =
          new ServerSocket(Integer.parseInt(args[0]), 0, InetAddress.getLoopbackAddress())) {
        System.out.println("up");
        socket.accept().close();
      }
    }
  }
}
