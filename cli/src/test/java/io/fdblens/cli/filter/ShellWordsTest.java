package io.fdblens.cli.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellWordsTest {
  @Test
  void aShellPassesAnyTextOnUnchanged(@TempDir Path directory) throws IOException {
    Random random = new Random(3);
    List<String> texts = new ArrayList<>(List.of("", "~", "*", "a=b", "$(echo a)", "'", "#", "\\"));
    for (int i = 0; i < 1000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(1 + random.nextInt(5), ' ', 127).forEach(text::appendCodePoint);
      texts.add(text.toString());
    }
    String script =
        "printf '%s\\n' " + texts.stream().map(ShellWords::quoted).collect(joining(" "));
    Process shell = new ProcessBuilder("sh", "-c", script).directory(directory.toFile()).start();
    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8).lines()).isEqualTo(texts);
    assertThat(directory).isEmptyDirectory();
  }
}
