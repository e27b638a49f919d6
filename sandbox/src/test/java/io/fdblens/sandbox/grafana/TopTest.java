package io.fdblens.sandbox.grafana;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.testing.Roles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopTest {
  private static final String OTHER_SCREEN = "\033[?1049h";
  private static final String FIRST_SCREEN = "\033[?1049l";

  @Test
  void withoutATerminalItPrintsTheNewestMinuteOnce(@TempDir Path directory) {
    assertThat(new ScratchDirectory(directory).run(Map.of(), List.of("sh", "-c", top("release"))))
        .contains("2027-01-02 09:44:10 to 2027-01-02 09:45:10 UTC", "$ fdblens attempt ")
        .containsPattern("Transactions by Load\n.*\n(.* checkout\n|.* next_order_number\n){2}")
        .containsPattern("Keys by accesses\n.*\n.* read +/config/flags\n")
        .containsPattern("Contended ranges.*\n.*\n.* /orders/hot/key\n")
        .doesNotContain("\033");
  }

  /** The program script gives the command a terminal. */
  @Test
  void inATerminalItShowsWhatArrivesAndPutsTheScreenBack() throws Exception {
    store(1, "/app/first");
    String command = "stty rows 40 cols 160; exec " + top("arriving") + " --interval 1s";
    ProcessBuilder builder =
        new ProcessBuilder(Servers.program("script"), "-qec", command, "/dev/null");
    builder.environment().put("TERM", "xterm");
    Process top = builder.start();
    // Ending the process also ends a read that would otherwise wait for ever.
    CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(top::destroyForcibly);
    try {
      assertThat(readUntil(top.getInputStream(), "quits")).contains(OTHER_SCREEN, "/app/first");
      store(2, HostileHistory.KEY);
      readUntil(top.getInputStream(), "touch made` \\\\ \\x1b[2J");
      top.getOutputStream().write('q');
      top.getOutputStream().flush();
      readUntil(top.getInputStream(), FIRST_SCREEN);
      assertThat(top.waitFor()).isZero();
    } finally {
      top.destroyForcibly();
    }
  }

  private static void store(int round, String key) {
    long version = round * 20_000_000L;
    Histories.invent(
        "arriving",
        round,
        capture -> {
          capture.settings(1, 1, 100_000_000);
          capture.flush(version + 1000, List.of(capture.attempt(version).get(key).get(key)));
        });
  }

  private static String readUntil(InputStream terminal, String text) throws IOException {
    StringBuilder read = new StringBuilder();
    byte[] buffer = new byte[8192];
    while (read.indexOf(text) < 0) {
      int count = terminal.read(buffer);
      assertThat(count).as("the output ended after %s", read).isPositive();
      read.append(new String(buffer, 0, count, UTF_8));
    }
    return read.toString();
  }

  private static String top(String cluster) {
    return "'%s' top --clickhouse %s --cluster-name %s"
        .formatted(Checkout.command(), Histories.endpoint(Roles.DASHBOARD).url(), cluster);
  }
}
