package io.fdblens.ingester.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.tuple.Tuple;
import io.fdblens.core.Problem;
import io.fdblens.core.keys.KeyText;
import io.fdblens.ingester.source.ProfilingSettings.Change;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureFileTest {
  @TempDir Path directory;

  @Test
  void refusesACaptureCutAtAnyLength() throws IOException {
    byte[] whole = Files.readAllBytes(Rows.recorded("wrap-1"));
    Random random = new Random(3);
    for (int i = 0; i < 40; i++) {
      int length = i < 10 ? whole.length - 1 - i : 20 + random.nextInt(whole.length - 20);
      assertRefused(Arrays.copyOf(whole, length), "is truncated");
    }
  }

  @Test
  void refusesADamagedOrForeignFile() throws IOException {
    byte[] flipped = Files.readAllBytes(Rows.recorded("wrap-1"));
    flipped[flipped.length - 6] ^= 1;
    assertRefused(flipped, "is damaged");
    assertRefused(new byte[0], "not a capture file");
    assertRefused("test:test@127.0.0.1:4500".getBytes(UTF_8), "not a capture file");

    Path foreign = directory.resolve("foreign");
    try (GZIPOutputStream out = new GZIPOutputStream(Files.newOutputStream(foreign))) {
      out.write("{\"id\": \"not a capture\"}".getBytes(UTF_8));
    }
    assertRefused(Files.readAllBytes(foreign), "not a capture file");
  }

  @Test
  void aFileWithAnIndexOpensAsItDoesWithout() throws IOException {
    Path indexed = rewritten("release-2");
    try (CaptureFile plain = new CaptureFile(Rows.recorded("release-2"));
        CaptureFile skimmed = new CaptureFile(indexed)) {
      assertThat(CaptureIndex.restartOfIntact(indexed)).isPresent();
      assertThat(skimmed.version()).isEqualTo(plain.version());
      assertThat(rows(skimmed)).hasSizeGreaterThan(10_000).isEqualTo(rows(plain));
    }
  }

  @Test
  void damageToAFileWithAnIndexIsFoundBeforeItIsRead() throws IOException {
    byte[] whole = Files.readAllBytes(rewritten("release-2"));
    Random random = new Random(4);
    for (int i = 0; i < 5; i++) {
      byte[] flipped = whole.clone();
      flipped[1000 + random.nextInt(whole.length - 2000)] ^= 4;
      assertRefused(flipped, "copy or capture it again");
      assertRefused(Arrays.copyOf(whole, 20 + random.nextInt(whole.length - 100)), "is truncated");
    }
  }

  @Test
  void refusesAFileThatIsCutShortAfterItWasOpened() throws IOException {
    Path file = rewritten("wrap-2");
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(5);
    for (int i = 0; i < 20; i++) {
      Files.write(file, whole);
      try (CaptureFile opened = new CaptureFile(file)) {
        Files.write(file, Arrays.copyOf(whole, 1000 + random.nextInt(whole.length / 2)));
        assertThatThrownBy(() -> rows(opened)).hasMessageContaining("is truncated");
      }
    }
  }

  private Path rewritten(String recorded) {
    Path file = directory.resolve("rewritten");
    try (CaptureFile source = new CaptureFile(Rows.recorded(recorded));
        CaptureWriter out = new CaptureWriter(file)) {
      rows(source).forEach(out::write);
    }
    return file;
  }

  private static List<KeyValue> rows(CaptureFile file) {
    List<KeyValue> rows = new ArrayList<>();
    file.scan(new byte[0], new byte[] {-1, -1}, rows::add);
    return rows;
  }

  @Test
  void refusesKeysOutOfOrder() throws IOException {
    Path file = directory.resolve("unsorted");
    try (CaptureWriter out = new CaptureWriter(file)) {
      out.write(new KeyValue(new byte[] {2}, new byte[0]));
      out.write(new KeyValue(new byte[] {1}, new byte[0]));
    }
    assertRefused(Files.readAllBytes(file), "out of order");
  }

  @Test
  void readsARealClustersSettingsAndTheirHistory() {
    try (CaptureFile source = new CaptureFile(Rows.recorded("release-2"))) {
      ProfilingSettings settings = source.read(ProfilingSettings::read);

      assertThat(settings.sampleRate()).isEqualTo(0.1);
      assertThat(settings.sizeLimit()).isEqualTo(100_000_000);
      assertThat(settings.bufferBytes()).isEqualTo(0xa3534e);
      assertThat(settings.history())
          .containsExactly(
              new Change(0x12124b, 0.25, 100_000_000L), new Change(0x6b15b6e, 0.1, 100_000_000L));
    }
  }

  @Test
  void datesVersionsInAnyOrderByTheTimeKeeper() {
    try (CaptureFile source = new CaptureFile(Rows.recorded("wrap-2"))) {
      VersionClock clock = new VersionClock(source);

      assertThat(clock.seconds(80_199_965).getAsDouble()).isEqualTo(1798883294);
      assertThat(clock.seconds(12_115_224).getAsDouble()).isEqualTo(1798883226);
      assertThat(clock.seconds(95_000_000).getAsDouble()).isCloseTo(1798883309.6, within(0.1));
      assertThat(clock.seconds(0).getAsDouble()).isCloseTo(1798883213.9, within(0.1));
      assertThat(clock.seconds(10_000_000_000L)).isEmpty();
    }
  }

  @Test
  void findsDirectoriesInsideAPartition() {
    try (CaptureFile source = new CaptureFile(Rows.recorded("tour-7.3"))) {
      assertThat(Directories.scan(source, row -> {}).directories().values())
          .map(found -> String.join("/", found.path()) + " " + found.prefix())
          .containsExactlyInAnyOrder(
              "eu \\x155",
              "eu/customers \\x155\\x15\\x0f",
              "shop \\x15\\x05",
              "shop/orders \\x15\\x15");
    }
  }

  @Test
  void aScanThatIsCutShortStillNamesWhatItSaw() {
    Path file = directory.resolve("many");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1, 1)) {
      capture.directory("app", "\\x15\\x01");
      for (int i = 0; i < 60_000; i++) {
        capture.directory("app/" + i, KeyText.escape(Tuple.from(1000 + i).pack()));
      }
    }
    try (CaptureFile source = new CaptureFile(file)) {
      Directories.Scan scan = Directories.scan(source, row -> {});

      assertThat(scan.complete()).isFalse();
      assertThat(scan.directories()).hasSizeGreaterThan(50_000);
    }
  }

  private void assertRefused(byte[] content, String why) throws IOException {
    Path file = Files.write(directory.resolve("capture"), content);
    assertThatThrownBy(() -> new CaptureFile(file).close())
        .isInstanceOf(Problem.class)
        .hasMessageContaining(why)
        .hasMessageContaining(file.toString());
  }
}
