package io.fdblens.ingester.source;

import static io.fdblens.ingester.source.SystemKeys.BUFFER;
import static io.fdblens.ingester.source.SystemKeys.BUFFER_END;
import static java.util.Arrays.compareUnsigned;

import com.apple.foundationdb.KeyValue;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A capture as a key space. Opening it checks the whole file, so that a damaged one is refused
 * before anything is stored, and keeps the few rows outside the buffer. The buffer itself streams:
 * reading on from the last row is cheap, and going back starts the file again.
 */
public final class CaptureFile implements KeySpace, KeySpace.Snapshot {
  /** Counted by {@link #heldBytes}, apart from the other rows. */
  public static final long MAX_SHARD_MAP_BYTES = 64_000_000;

  private static final long MAX_METADATA_BYTES = 64_000_000;
  private static final int ROW_OVERHEAD = 100;

  private final Path file;
  private final DoubleConsumer progress;
  private final long size;
  private final NavigableMap<byte[], KeyValue> metadata = new TreeMap<>(Arrays::compareUnsigned);
  private final long version;
  private byte @Nullable [] oldest;
  private byte @Nullable [] newest;

  private @Nullable CaptureRows stream;
  private @Nullable KeyValue ahead;
  private byte[] behind = {};

  public CaptureFile(Path file) {
    this(file, share -> {});
  }

  /**
   * The consumer is told what share of the work is done. Checking the file counts as the first
   * fifth.
   */
  public CaptureFile(Path file, DoubleConsumer progress) {
    this.file = file;
    this.progress = progress;
    this.size = file.toFile().length();
    this.version = survey();
  }

  /** Returns the newest version that the file mentions. */
  private long survey() {
    long latest = 0;
    long held = 0;
    long heldOfMap = 0;
    byte[] previous = null;
    try (CaptureRows rows = CaptureRows.skimming(file)) {
      for (KeyValue row = rows.next(); row != null; row = rows.next()) {
        byte[] key = row.getKey();
        if (previous != null && compareUnsigned(previous, key) >= 0) {
          throw rows.damaged(new IOException("its keys are out of order"));
        }
        previous = key;
        progress.accept(0.2 * rows.fileBytesRead() / size);
        if (CaptureRows.isInBuffer(row)) {
          oldest = oldest == null ? key : oldest;
          newest = key;
          continue;
        }
        if (Bytes.of(key).startsWith(Bytes.of(SystemKeys.KEY_SERVERS))) {
          heldOfMap += heldBytes(row);
        } else {
          held += heldBytes(row);
        }
        if (held > MAX_METADATA_BYTES || heldOfMap > MAX_SHARD_MAP_BYTES) {
          throw new Problem(
              BadInput.CAPTURE, file + " holds more than 64 MB outside the profile buffer");
        }
        metadata.put(key, row);
        latest =
            Math.max(latest, Math.max(VersionClock.version(row), ProfilingSettings.version(row)));
      }
    }
    return newest == null ? latest : Math.max(latest, SystemKeys.flushVersion(newest));
  }

  /** The memory that a row outside the buffer takes while its capture is open. */
  public static long heldBytes(KeyValue row) {
    return (long) row.getKey().length + row.getValue().length + ROW_OVERHEAD;
  }

  @Override
  public Optional<ClusterStatus> status() {
    return Optional.of(new ClusterStatus(0, null, CapturedServers.read(this)));
  }

  @Override
  public <T> T read(Function<Snapshot, T> reads) {
    return reads.apply(this);
  }

  @Override
  public boolean live() {
    return false;
  }

  @Override
  public long version() {
    return version;
  }

  @Override
  public Page range(byte[] begin, byte[] end, int maxRows, int maxBytes) {
    return Pages.take(rows(begin, end), maxRows, maxBytes);
  }

  @Override
  public byte @Nullable [] firstKey(byte[] begin, byte[] end) {
    if (oldest != null && Arrays.equals(begin, BUFFER) && compareUnsigned(oldest, end) < 0) {
      return oldest;
    }
    Iterator<KeyValue> rows = rows(begin, end);
    return rows.hasNext() ? rows.next().getKey() : null;
  }

  private Iterator<KeyValue> rows(byte[] begin, byte[] end) {
    NavigableMap<byte[], KeyValue> others = metadata.subMap(begin, true, end, false);
    if (newest == null || compareUnsigned(end, BUFFER) <= 0 || compareUnsigned(begin, newest) > 0) {
      return others.values().iterator();
    }
    return Iterators.concat(
        others.values().stream().takeWhile(r -> compareUnsigned(r.getKey(), BUFFER) < 0).iterator(),
        buffer(
            compareUnsigned(begin, BUFFER) < 0 ? BUFFER : begin,
            compareUnsigned(end, BUFFER_END) > 0 ? BUFFER_END : end),
        others.values().stream().filter(r -> compareUnsigned(r.getKey(), BUFFER) > 0).iterator());
  }

  private Iterator<KeyValue> buffer(byte[] begin, byte[] end) {
    if (stream == null || compareUnsigned(begin, behind) <= 0) {
      close();
      stream = CaptureRows.readingAhead(file);
      ahead = next(stream);
    }
    CaptureRows rows = stream;
    while (ahead != null && compareUnsigned(ahead.getKey(), begin) < 0) {
      advance(rows, ahead);
    }
    progress.accept(0.2 + 0.8 * rows.fileBytesRead() / size);
    return new AbstractIterator<>() {
      @Override
      protected @Nullable KeyValue computeNext() {
        return ahead == null || compareUnsigned(ahead.getKey(), end) >= 0
            ? endOfData()
            : advance(rows, ahead);
      }
    };
  }

  private KeyValue advance(CaptureRows rows, KeyValue past) {
    behind = past.getKey();
    ahead = next(rows);
    return past;
  }

  /** The file may have been cut short since it was checked. */
  private @Nullable KeyValue next(CaptureRows rows) {
    KeyValue row = rows.next();
    if (row == null && compareUnsigned(behind, newest) < 0) {
      throw rows.damaged(new EOFException());
    }
    return row;
  }

  @Override
  public void close() {
    if (stream != null) {
      stream.close();
      stream = null;
      behind = new byte[0];
    }
  }
}
