package io.fdblens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.util.concurrent.Uninterruptibles;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.testing.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateHistoryTest {
  /** The command, with as much time to complain as a large directory's removal would give it. */
  static final class SlowToExit {
    private SlowToExit() {}

    public static void main(String[] args) {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(() -> Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(3))));
      Main.main(args);
    }
  }

  @Test
  void anInterruptedReportBlamesNothingAndLeavesNothing(@TempDir Path dir) throws IOException {
    LocalClickHouse.unavailable()
        .ifPresent(why -> assumeTrue("true".equals(System.getenv("CI")), why));
    Path tmp = Files.createDirectory(dir.resolve("tmp"));
    List<String> command =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Djava.io.tmpdir=" + tmp,
            "-cp",
            System.getProperty("java.class.path"),
            SlowToExit.class.getName(),
            "report",
            "--capture=" + Rows.recorded("release-2"));
    try (Child report = Child.start(command, Map.of(), dir.resolve("log"))) {
      report.awaitReady("the report", () -> isLoading(tmp));
      assertThat(report.stop(Duration.ofMinutes(1))).isEqualTo(143);
      assertThat(report.output()).doesNotContain("ClickHouse");
      assertThat(tmp).isEmptyDirectory();
    }
  }

  /** Each part of a table has this file. The first part is the schema's version. */
  private static boolean isLoading(Path tmp) {
    try (Stream<Path> files = Files.walk(tmp)) {
      return files.filter(file -> file.endsWith("checksums.txt")).count() > 2;
    } catch (IOException | UncheckedIOException renamedMeanwhile) {
      return false;
    }
  }
}
