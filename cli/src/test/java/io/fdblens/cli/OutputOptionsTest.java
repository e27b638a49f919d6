package io.fdblens.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputOptionsTest {
  @ParameterizedTest
  @ValueSource(strings = {"missing/report.html", "."})
  void anOutputThatCannotBeAFileIsRefusedBeforeTheSourceIsOpened(String output, @TempDir Path dir) {
    StringWriter error = new StringWriter();
    int exit =
        Main.commandLine()
            .setErr(new PrintWriter(error, true))
            .execute(
                "report", "--capture=" + dir.resolve("none"), "--output=" + dir.resolve(output));
    assertThat(error.toString()).hasLineCount(1).contains("--output must be a file");
    assertThat(exit).isEqualTo(2);
  }
}
