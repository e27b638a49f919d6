package io.fdblens.ingester.export;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;
import static io.fdblens.ingester.source.SystemKeys.BUFFER;
import static io.fdblens.ingester.source.SystemKeys.BUFFER_END;
import static io.fdblens.ingester.source.SystemKeys.CLIENT_INFO;
import static io.fdblens.ingester.source.SystemKeys.CLUSTER_ID;
import static io.fdblens.ingester.source.SystemKeys.EARLY_CLUSTER_ID;
import static io.fdblens.ingester.source.SystemKeys.GLOBAL_CONFIG;
import static io.fdblens.ingester.source.SystemKeys.TIME_KEEPER;
import static java.util.Objects.requireNonNull;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.tuple.Tuple;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.assemble.Assembler;
import io.fdblens.ingester.assemble.Assembler.Unfinished;
import io.fdblens.ingester.assemble.BufferPosition;
import io.fdblens.ingester.assemble.BufferTail;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.assemble.RecentIds;
import io.fdblens.ingester.mask.Masks;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.CaptureWriter;
import io.fdblens.ingester.source.Directories;
import io.fdblens.ingester.source.Directories.Directory;
import io.fdblens.ingester.source.Directories.Scan;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.Tenants;
import io.fdblens.ingester.source.VersionClock;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Saves the buffer, with the settings, times, directories and placement that are needed to read it.
 */
public final class CaptureExport implements Assembler.Sink {
  private static final Logger LOG = LoggerFactory.getLogger(CaptureExport.class);
  private static final String OVERTAKEN = "BufferTrimmed";
  private static final int MAX_TENANTS = 5000;
  private static final int MAX_TENANT_BYTES = 8_000_000;

  private final KeySpace source;
  private final Privacy privacy;
  private final Masks masks;
  private final RecordRedactor redactor;
  private long records;
  private int tenants;
  private long tenantBytes;

  /** What stays out of the file: written values unless they are kept, and the spec's masked ids. */
  public record Privacy(boolean keepValues, Spec spec, String maskKey) {
    boolean changesRecords() {
      return !keepValues || spec.masksKeys();
    }
  }

  private CaptureExport(KeySpace source, Privacy privacy) {
    this.source = source;
    this.privacy = privacy;
    this.masks = new Masks(privacy.spec(), privacy.maskKey(), List.of());
    this.redactor = new RecordRedactor(privacy.keepValues(), masks);
  }

  /**
   * Returns the number of whole records. If a trim overtakes the reading, it starts again, since a
   * reader of the capture could not tell that records are missing from its middle.
   */
  public static long save(KeySpace source, Path file, Privacy privacy, DoubleConsumer progress) {
    RetryPolicy<Long> again =
        RetryPolicy.<Long>builder()
            .handleIf(e -> e instanceof Problem problem && problem.reason().equals(OVERTAKEN))
            .withMaxAttempts(5)
            .build();
    return Failsafe.with(again).get(() -> new CaptureExport(source, privacy).write(file, progress));
  }

  private long write(Path file, DoubleConsumer progress) {
    NavigableMap<byte[], KeyValue> metadata = new TreeMap<>(Arrays::compareUnsigned);
    keepDirectories(null, Bytes.EMPTY, metadata);
    keepTenantsDirectories(metadata);
    CapturedPlacement.read(source, masks).forEach(row -> metadata.put(row.getKey(), row));
    Poll first = source.read(Poll::peek);
    keep(CLIENT_INFO, BUFFER, metadata);
    keep(BUFFER_END, strinc(CLIENT_INFO), metadata);
    keep(EARLY_CLUSTER_ID, keyAfter(EARLY_CLUSTER_ID), metadata);
    keep(CLUSTER_ID, keyAfter(CLUSTER_ID), metadata);
    keep(GLOBAL_CONFIG, strinc(GLOBAL_CONFIG), metadata);
    source.scan(
        new VersionClock(source).keyBefore(first.oldestVersion()),
        strinc(TIME_KEEPER),
        row ->
            VersionClock.version(row) <= first.version()
                && metadata.put(row.getKey(), row) == null);

    try (CaptureWriter out = new CaptureWriter(file)) {
      metadata.headMap(BUFFER).values().forEach(out::write);
      BufferTail tail = new BufferTail(source, BufferPosition.START, new RecentIds(), this);
      BufferPass.run(
          tail, first, poll -> pass(poll.page().rows(), tail.assembler(), out), progress);
      redactor.release(BUFFER_END, out::write);
      metadata.tailMap(BUFFER).values().forEach(out::write);
    }
    return records;
  }

  /**
   * Adds the rows of a directory layer, with the names of directories masked, and returns the bytes
   * read. The key of such a row ends with a name, and its value is the directory's prefix.
   */
  private long keepDirectories(
      @Nullable Bytes tenant, Bytes tenantPrefix, NavigableMap<byte[], KeyValue> metadata) {
    List<KeyValue> rows = new ArrayList<>();
    Scan scan = Directories.scan(source, tenantPrefix, rows::add);
    Map<Bytes, Directory> masked =
        Maps.uniqueIndex(
            masks.setDirectories(tenant, scan.directories().values()), Directory::prefix);
    for (KeyValue row : rows) {
      Directory plain = scan.directories().get(Bytes.of(row.getValue()));
      byte[] key = row.getKey();
      if (plain != null && !Directories.namesLayer(row)) {
        key =
            join(
                Arrays.copyOf(key, key.length - name(plain).length),
                name(requireNonNull(masked.get(plain.prefix()))));
      } else if (privacy.spec().masksKeys() && !Directories.namesLayer(row)) {
        // Its path is unknown, and may be a masked one.
        continue;
      }
      metadata.put(key, new KeyValue(key, row.getValue()));
    }
    return scan.bytes();
  }

  private static byte[] name(Directory directory) {
    return Tuple.from(Iterables.getLast(directory.path())).pack();
  }

  private void keepTenantsDirectories(NavigableMap<byte[], KeyValue> metadata) {
    int rowsBefore = metadata.size();
    Tenants.scan(
        source,
        (indexRow, prefix) -> {
          metadata.put(indexRow.getKey(), indexRow);
          tenantBytes += keepDirectories(Tenants.name(indexRow), prefix, metadata);
          boolean room =
              ++tenants < MAX_TENANTS
                  && tenantBytes < MAX_TENANT_BYTES
                  && metadata.size() - rowsBefore < Directories.MAX_ROWS;
          if (!room) {
            LOG.warn("Only the first {} tenants' directories are in the capture", tenants);
          }
          return room;
        });
  }

  private void keep(byte[] begin, byte[] end, NavigableMap<byte[], KeyValue> metadata) {
    source.scan(begin, end, row -> metadata.put(row.getKey(), row) == null);
  }

  private void pass(List<KeyValue> rows, Assembler assembler, CaptureWriter out) {
    if (!privacy.changesRecords()) {
      rows.forEach(out::write);
      return;
    }
    if (redactor.waitingBytes() > Assembler.MAX_PENDING_BYTES) {
      assembler.abandonAll("too much lies between its chunks");
    }
    List<Unfinished> unfinished = assembler.unfinished();
    redactor.release(
        unfinished.isEmpty() ? BUFFER_END : Bytes.ofHex(unfinished.get(0).firstKey()).toArray(),
        out::write);
    redactor.hold(rows);
  }

  @Override
  public boolean record(ProfileRecord record) {
    records++;
    if (privacy.changesRecords()) {
      redactor.zeroValues(record);
    }
    return true;
  }

  /** Only a trim matters here. Whoever reads the capture will find the other losses in it. */
  @Override
  public void loss(Loss loss) {
    if (loss.reason() == Loss.Reason.TRIMMED) {
      throw new Problem(
          OVERTAKEN,
          "the buffer is trimmed faster than it can be read; raise its size or the budget");
    }
  }
}
