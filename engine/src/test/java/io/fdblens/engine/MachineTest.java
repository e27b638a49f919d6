package io.fdblens.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class MachineTest {
  @Test
  void aPortWithAListenerIsNotFree() throws Exception {
    try (var server = new ServerSocket(Machine.freePort(), 1, InetAddress.getLoopbackAddress())) {
      assertThat(Machine.isFree(server.getLocalPort())).isFalse();
    }
  }

  @Test
  void aPortStaysFreeWhenItIsProbedWhileProcessesStart() throws Exception {
    int port = Machine.freePort();
    var executor = Executors.newSingleThreadExecutor();
    Future<?> starting =
        executor.submit(
            () -> {
              for (int i = 0; i < 200; i++) {
                new ProcessBuilder("true").start().waitFor();
              }
              return null;
            });
    executor.shutdown();
    do {
      assertThat(Machine.isFree(port)).isTrue();
    } while (!starting.isDone());
    starting.get();
  }
}
