package io.fdblens.sandbox.live;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.KeyValue;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.LiveCluster;
import io.fdblens.ingester.source.SystemKeys;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.Servers;
import io.fdblens.testing.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cluster and a capture of the same rows answer alike, in the buffer and outside it. */
class KeySpaceContractTest {
  private static final List<byte[]> AREAS = List.of(new byte[] {'a'}, SystemKeys.BUFFER);

  private final List<KeyValue> rows = new ArrayList<>();
  @TempDir Path home;

  KeySpaceContractTest() {
    for (byte[] area : AREAS) {
      for (int i = 10; i < 100; i += 3) {
        rows.add(new KeyValue(key(area, i), new byte[1 + i % 20]));
      }
    }
  }

  @Test
  void aCaptureKeepsIt() {
    try (KeySpace source = new CaptureFile(Rows.write(home.resolve("capture"), rows))) {
      check(source);
    }
  }

  @Test
  void aLiveClusterKeepsIt() {
    Servers.assume(LocalFoundationDb.class);
    HexFormat escaped = HexFormat.of().withPrefix("\\x");
    try (LocalFoundationDb server = LocalFoundationDb.start(home)) {
      server.fdbcli(
          rows.stream()
              .map(
                  row ->
                      "set "
                          + escaped.formatHex(row.getKey())
                          + " "
                          + escaped.formatHex(row.getValue()))
              .collect(
                  joining(
                      "; ", "writemode on; option on ACCESS_SYSTEM_KEYS; begin; ", "; commit")));
      try (KeySpace source = new LiveCluster(server.clusterFile(), 32_000_000)) {
        check(source);
      }
    }
  }

  private void check(KeySpace source) {
    Random random = new Random(11);
    for (int round = 0; round < 150; round++) {
      byte[] area = AREAS.get(round % 2);
      int from = random.nextInt(110);
      byte[] begin = round % 5 == 0 ? area : key(area, from);
      byte[] end = round % 7 == 0 ? strinc(area) : key(area, from + random.nextInt(15));
      List<KeyValue> inside =
          rows.stream()
              .filter(row -> Arrays.compareUnsigned(row.getKey(), begin) >= 0)
              .filter(row -> Arrays.compareUnsigned(row.getKey(), end) < 0)
              .toList();
      int limit = 1 + random.nextInt(4);

      KeySpace.Page page = source.read(snapshot -> snapshot.range(begin, end, limit, 1 << 20));
      assertThat(page.rows()).isEqualTo(inside.subList(0, Math.min(limit, inside.size())));
      assertThat(page.more()).isEqualTo(inside.size() >= limit);
      KeySpace.Page oneByte = source.read(snapshot -> snapshot.range(begin, end, limit, 1));
      assertThat(oneByte.rows()).isEqualTo(inside.subList(0, Math.min(1, inside.size())));

      byte[] first = source.read(snapshot -> snapshot.firstKey(begin, end));
      assertThat(first).isEqualTo(inside.isEmpty() ? null : inside.get(0).getKey());

      List<KeyValue> scanned = new ArrayList<>();
      source.scan(begin, end, scanned::add);
      assertThat(scanned).isEqualTo(inside);
    }
  }

  private static byte[] key(byte[] area, int last) {
    return join(area, new byte[] {(byte) last});
  }
}
