package io.fdblens.ingester.label;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.testing.CaptureBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KnownDirectoriesTest implements KeySpace {
  private final KnownDirectories known = new KnownDirectories(this);
  @TempDir Path directory;
  private CaptureFile now;

  @Test
  void followsDirectoriesAsTheyAreCreatedMovedAndRemoved() {
    assertThat(at(10, "app", "\\x15\\x01")).containsExactly("app \\x15\\x01");
    assertThat(at(20, "app", "\\x15\\x01", "app/new", "\\x15\\x02"))
        .containsExactly("app \\x15\\x01", "app/new \\x15\\x02");
    assertThat(at(30, "app", "\\x15\\x01", "moved", "\\x15\\x02"))
        .containsExactly("app \\x15\\x01", "moved \\x15\\x02");
    assertThat(at(40, "app", "\\x15\\x03"))
        .as("the records of a removed directory are still to come")
        .containsExactly("app \\x15\\x01", "moved \\x15\\x02", "app \\x15\\x03");
    assertThat(at(1000, "app", "\\x15\\x03")).containsExactly("app \\x15\\x03");
  }

  private List<String> at(long second, String... pathsAndPrefixes) {
    Path file = directory.resolve("at-" + second);
    try (CaptureBuilder capture = new CaptureBuilder(file, 1, 1)) {
      for (int i = 0; i < pathsAndPrefixes.length; i += 2) {
        capture.directory(pathsAndPrefixes[i], pathsAndPrefixes[i + 1]);
      }
    }
    now = new CaptureFile(file);
    known.refresh(second * 1_000_000, second * 1_000_000);
    return known.all().stream().map(d -> String.join("/", d.path()) + " " + d.prefix()).toList();
  }

  @Override
  public <T> T read(Function<Snapshot, T> reads) {
    return now.read(reads);
  }

  @Override
  public boolean live() {
    return true;
  }

  @Override
  public void close() {}
}
