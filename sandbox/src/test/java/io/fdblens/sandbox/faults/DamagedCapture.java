package io.fdblens.sandbox.faults;

import com.apple.foundationdb.KeyValue;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.traffic.Traffic;
import io.fdblens.sandbox.traffic.Workload;
import io.fdblens.testing.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A capture of six minutes of the shop, in which some records are corrupt and some were written
 * twice.
 */
final class DamagedCapture {
  private static final long FLUSH_INTERVAL = 10_000_000;

  private final ScratchDirectory directory;
  private final Map<String, Long> firstFlushes = new HashMap<>();
  private final Path whole;

  DamagedCapture(ScratchDirectory directory, long seed) {
    this.directory = directory;
    Path clean = directory.file("clean.fdbkv.gz");
    Traffic.of(Workload.SHOP, 8_000).withDensity(5).withSeed(seed).write(clean);
    List<KeyValue> rows = new ArrayList<>();
    for (KeyValue row : Rows.read(clean)) {
      if (!Rows.inBuffer(row)) {
        rows.add(row);
        continue;
      }
      firstFlushes.put(Rows.id(row), Rows.version(row));
      boolean corrupt = firstFlushes.size() % 500 == 0;
      rows.add(corrupt ? new KeyValue(row.getKey(), Arrays.copyOf(row.getValue(), 30)) : row);
      if (firstFlushes.size() % 20 == 1) {
        rows.add(Rows.at(Rows.version(row) + FLUSH_INTERVAL, row));
      }
    }
    whole = Rows.write(directory.file("whole.fdbkv.gz"), rows);
  }

  Path whole() {
    return whole;
  }

  int records() {
    return firstFlushes.size();
  }

  /** Drops the flushes that are older than the newest stored record, as FoundationDB might. */
  Path trimUpTo(Path capture, Stream<String> stored) {
    long kept = stored.mapToLong(firstFlushes::get).max().orElse(0);
    return Rows.filter(
        capture, directory.file("trimmed.fdbkv.gz"), row -> Rows.version(row) >= kept);
  }

  Path without(Set<String> ids) {
    return Rows.filter(whole, directory.file("left.fdbkv.gz"), row -> !ids.contains(Rows.id(row)));
  }
}
