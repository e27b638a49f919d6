package io.fdblens.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.engine.Child;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxMainTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          generate out --density 0          | density must be above 0
          generate none/out                 | NoSuchFileException: none/out
          shop --cluster-file none --rate 0 | --rate must be above 0
          shop --cluster-file none          | Cannot open none
          fleet --edits 0                   | at least 1
          """)
  void badInputGetsOneLineThatNamesTheCause(String line, String cause) {
    List<String> command = Checkout.sandbox(List.of(line.split(" ", -1)));
    Child child = Child.start(command, Map.of(), home.resolve("log"));

    assertThat(child.process().onExit().join().exitValue()).isOne();
    assertThat(child.output()).hasLineCount(1).contains(cause);
  }
}
