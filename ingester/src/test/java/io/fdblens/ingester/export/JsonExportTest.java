package io.fdblens.ingester.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.testing.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonExportTest {
  @ParameterizedTest
  @ValueSource(strings = {"tour-7.1", "tour-7.3", "tour-7.4", "tour-8.0"})
  void printsWhatTheClientsTraceLogSays(String name) throws IOException {
    Path capture = Rows.recorded(name);
    byte[] expected;
    try (var in =
        new GZIPInputStream(
            Files.newInputStream(capture.resolveSibling(name + ".expected.jsonl.gz")))) {
      expected = in.readAllBytes();
    }
    List<Loss> losses = new ArrayList<>();

    assertThat(dump(capture, losses)).hasSizeGreaterThan(40).isEqualTo(lines(expected));
    assertThat(losses).isEmpty();
  }

  static List<JsonNode> dump(Path capture, List<Loss> losses) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (CaptureFile source = new CaptureFile(capture)) {
      JsonExport.write(source, out, losses::add, share -> {});
    }
    return lines(out.toByteArray());
  }

  private static List<JsonNode> lines(byte[] json) throws IOException {
    return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(json).readAll();
  }
}
