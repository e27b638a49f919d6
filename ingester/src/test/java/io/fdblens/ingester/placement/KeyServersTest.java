package io.fdblens.ingester.placement;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static io.fdblens.core.keys.KeyText.parse;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.testing.CaptureBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyServersTest {
  private static final String FIVE = "0500000000000000" + "aaaaaaaaaaaaaaaa";
  private static final String NINE = "0900000000000000" + "bbbbbbbbbbbbbbbb";

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text);
  }

  @Test
  void eachLayoutGivesTheServersThatServeNowAndADamagedOneGivesNone(@TempDir Path directory) {
    Path file = directory.resolve("capture");
    List<String> values =
        List.of(
            "01000162b000db0f" + "02000000" + NINE + FIVE + "00000000",
            "01000162b000db1f" + "01000000" + FIVE + "01000000" + NINE,
            "00000163b000db0f" + "01000000" + "000200" + "00000000",
            "00000072b000db0f" + "01000000" + FIVE + "00000000" + NINE,
            "00000163b000db0f" + "01000000" + "000300" + "00000000",
            "01000162b000db0f" + "ffffff7f" + FIVE,
            "0100",
            "");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture.row(join(parse("\\xff/serverTag/"), hex(NINE)), hex("01000162b000db0f" + "000200"));
      for (int i = 0; i < values.size(); i++) {
        capture.row(parse("\\xff/keyServers/" + i), hex(values.get(i)));
      }
    }

    List<String> shards = new ArrayList<>();
    try (CaptureFile source = new CaptureFile(file)) {
      KeyServers map =
          new KeyServers(
              source, shard -> shards.add(shard.begin() + "-" + shard.end() + shard.servers()));
      boolean more;
      do {
        more = map.readPage(1);
      } while (more);
    }

    assertThat(shards)
        .containsExactly("0-1[5, 9]", "1-2[5]", "2-3[9]", "3-4[5]", "4-5[]", "5-6[]", "6-7[]");
  }
}
