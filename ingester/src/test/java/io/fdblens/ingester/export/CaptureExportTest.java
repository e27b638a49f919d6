package io.fdblens.ingester.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.KeyValue;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.Directories;
import io.fdblens.ingester.source.ProfilingSettings;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureExportTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"tour-7.4", "wrap-1"})
  void blanksEveryValueAndKeepsAllElse(String name) throws IOException {
    Path original = Rows.recorded(name);
    Path copy = copy(original, false);

    assertThat(holdsSecret(original)).isTrue();
    assertThat(holdsSecret(copy)).isFalse();
    assertThat(JsonExportTest.dump(copy, new ArrayList<>()))
        .isEqualTo(JsonExportTest.dump(original, new ArrayList<>()));
    try (CaptureFile before = new CaptureFile(original);
        CaptureFile after = new CaptureFile(copy)) {
      assertThat(after.read(ProfilingSettings::read))
          .isEqualTo(before.read(ProfilingSettings::read));
      assertThat(after.version()).isEqualTo(before.version());
      assertThat(Directories.scan(after, row -> {}).directories())
          .isNotEmpty()
          .isEqualTo(Directories.scan(before, row -> {}).directories());
    }
  }

  @Test
  void wipesRepeatedUndecodableAndUnfinishedRecords() throws IOException {
    byte[] small = new RecordBuilder(1e9).set("/a").commit(5).build();
    RecordBuilder large = new RecordBuilder(1e9);
    for (int i = 0; i < 5000; i++) {
      large.set("/b/" + i);
    }
    byte[] corrupt = small.clone();
    corrupt[8] = 99;
    List<KeyValue> rows = new ArrayList<>();
    rows.addAll(Rows.chunks(10, "a".repeat(16), "", small));
    rows.addAll(Rows.chunks(11, "a".repeat(16), "", small));
    rows.addAll(Rows.chunks(12, "b".repeat(16), "", corrupt));
    rows.addAll(Rows.chunks(13, "c".repeat(16), "", large.commit(6).build()).subList(0, 2));

    Path copy = copy(Rows.write(directory.resolve("in"), rows), false);

    List<Loss> losses = new ArrayList<>();
    assertThat(holdsSecret(copy)).isFalse();
    assertThat(JsonExportTest.dump(copy, losses)).hasSize(1);
    assertThat(losses)
        .map(Loss::reason)
        .containsExactly(Loss.Reason.UNDECODABLE, Loss.Reason.INCOMPLETE);
  }

  @Test
  void keepsTheBufferAsItIsWhenValuesAreAskedFor() {
    Path original = Rows.recorded("wrap-2");

    assertThat(Rows.read(copy(original, true)).stream().filter(Rows::inBuffer).toList())
        .isEqualTo(Rows.read(original).stream().filter(Rows::inBuffer).toList());
  }

  private Path copy(Path original, boolean keepValues) {
    Path copy = directory.resolve("copy");
    try (CaptureFile source = new CaptureFile(original)) {
      CaptureExport.save(
          source, copy, new CaptureExport.Privacy(keepValues, Spec.defaults(), ""), share -> {});
    }
    return copy;
  }

  private static boolean holdsSecret(Path capture) {
    return Rows.read(capture).stream()
        .anyMatch(row -> new String(row.getValue(), ISO_8859_1).contains("SECRET-"));
  }
}
