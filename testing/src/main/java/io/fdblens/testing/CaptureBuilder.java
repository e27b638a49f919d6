package io.fdblens.testing;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static io.fdblens.core.keys.KeyText.parse;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.tuple.Tuple;
import com.google.common.primitives.Longs;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Writes the capture of a made-up cluster, of any size. Version 0 is at the origin, and a million
 * versions pass each second. Give directories first, and flushes in order of version.
 */
public final class CaptureBuilder implements AutoCloseable {
  private static final String ID_LETTERS =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  private static final byte[] NODES = {(byte) 0xfe};
  private static final byte[] RATE = parse("config/fdb_client_info/client_txn_sample_rate");
  private static final byte[] LIMIT = parse("config/fdb_client_info/client_txn_size_limit");

  private final Rows out;
  private final long origin;
  private final SplittableRandom random;
  private final NavigableMap<byte[], byte[]> metadata = new TreeMap<>(Arrays::compareUnsigned);
  private final Map<String, byte[]> directories = new HashMap<>(Map.of("", NODES));
  private byte[] nodes = NODES;
  private long bufferBytes;
  private long newest;

  /** The origin is in Unix seconds. The seed draws the records' ids. */
  public CaptureBuilder(Path file, long origin, long seed) {
    this.out = new Rows(file);
    this.origin = origin;
    this.random = new SplittableRandom(seed);
    databaseId(1);
  }

  public CaptureBuilder databaseId(long id) {
    metadata.put(
        parse("\\xff/clusterIdKey"),
        new LittleEndianWriter().i64(RecordBuilder.PROTOCOL_7_3).i64(id).i64(id).toArray());
    return this;
  }

  /** Keeps the id as 7.1 does, in place of the one that 7.3 has. */
  public CaptureBuilder earlyDatabaseId(long id) {
    metadata.remove(parse("\\xff/clusterIdKey"));
    metadata.put(parse("\\xff/clusterId"), new LittleEndianWriter().i64(id).i64(id).toArray());
    return this;
  }

  /**
   * The path is like shop/orders, and its parent must be there. The prefix is in fdbcli's notation.
   */
  public CaptureBuilder directory(String path, String prefix) {
    int slash = path.lastIndexOf('/');
    byte[] parent = directories.get(path.substring(0, Math.max(0, slash)));
    directories.put(path, parse(prefix));
    metadata.put(Tuple.from(parent, 0, path.substring(slash + 1)).pack(nodes), parse(prefix));
    metadata.put(Tuple.from(parse(prefix), parse("layer")).pack(nodes), new byte[0]);
    return this;
  }

  /** Creates a tenant. The directories that follow are in its own directory layer. */
  public CaptureBuilder tenant(String name, long id) {
    metadata.put(
        new Tuple().add(parse(name)).pack(parse("\\xff/tenant/nameIndex/")), Tuple.from(id).pack());
    nodes = ByteBuffer.allocate(Long.BYTES + NODES.length).putLong(id).put(NODES).array();
    return this;
  }

  /** Starts a shard at this key, on the servers with these ids. It ends where the next starts. */
  public CaptureBuilder shard(byte[] begin, long... servers) {
    LittleEndianWriter value =
        new LittleEndianWriter().i64(0x0FDB00B062010001L).i32(servers.length);
    for (long server : servers) {
      value.i64(server).i64(0);
    }
    metadata.put(parse("\\xff/keyServers/\\xff\\xff"), new byte[0]);
    return row(join(parse("\\xff/keyServers/"), begin), value.i32(0).toArray());
  }

  /** Describes a storage server that has counted nothing. */
  public CaptureBuilder server(long id, String address) {
    String none = "{'total':0,'perSecond':0}";
    String json =
        ("{'id':%d,'address':'%s','locality':{'zoneid':'zone-%1$d'},'cpu':0,'diskBusy':0,'queueBytes':0,"
                + "'queries':%3$s,'readBytes':%3$s,'mutations':%3$s,'writeBytes':%3$s}")
            .formatted(id, address, none);
    return row(
        join(parse("\\xff\\xff/fdblens/storageServer/"), Longs.toByteArray(id)),
        json.replace('\'', '"').getBytes(UTF_8));
  }

  /** Any row outside the buffer. */
  public CaptureBuilder row(byte[] key, byte[] value) {
    metadata.put(key, value);
    return this;
  }

  /** Changes the settings. As in a cluster, only the last three changes are remembered. */
  public CaptureBuilder settings(long version, double sampleRate, long sizeLimit) {
    byte[] rate = Tuple.from(sampleRate).pack();
    byte[] limit = Tuple.from(sizeLimit).pack();
    byte[] stamp = new LittleEndianWriter().i64(Long.reverseBytes(version)).u16(0).toArray();
    metadata.put(join(parse("\\xff/globalConfig/k/"), RATE), rate);
    metadata.put(join(parse("\\xff/globalConfig/k/"), LIMIT), limit);
    metadata.put(parse("\\xff/globalConfig/v"), stamp);
    NavigableMap<byte[], byte[]> history =
        metadata.subMap(
            parse("\\xff/globalConfig/h/"), true, parse("\\xff/globalConfig/h0"), false);
    history.put(join(parse("\\xff/globalConfig/h/"), stamp), historyEntry(rate, limit));
    if (history.size() > 3) {
      history.pollFirstEntry();
    }
    return until(version);
  }

  /**
   * Three field tables, then root, entry and a vector of two mutations, as the server lays them
   * out.
   */
  private static byte[] historyEntry(byte[] rate, byte[] limit) {
    byte[] first = mutation(54, RATE, rate);
    return new LittleEndianWriter()
        .i64(RecordBuilder.PROTOCOL_7_3)
        .i32(36, 0)
        .u16(0, 0, 6, 8, 4, 10, 13, 12, 4, 8, 8, 16, 12, 4)
        .i32(24, 4, 16, 0, 0, 4, 2, 8, 4 + first.length)
        .raw(first)
        .raw(mutation(54 + first.length, LIMIT, limit))
        .toArray();
  }

  private static byte[] mutation(int fieldTableDistance, byte[] key, byte[] value) {
    return new LittleEndianWriter()
        .i32(fieldTableDistance, 12, 12 + key.length, 0)
        .bytes(key)
        .bytes(value)
        .toArray();
  }

  /** Writes the records in one commit, under fresh ids. */
  public CaptureBuilder flush(long version, List<RecordBuilder> records) {
    chunks(version, records, random).forEach(this::chunk);
    return until(version);
  }

  /** The rows of one commit, in order, with ids drawn at random. */
  public static List<KeyValue> chunks(
      long version, List<RecordBuilder> records, SplittableRandom random) {
    List<String> ids = Stream.generate(() -> newId(random)).limit(records.size()).sorted().toList();
    List<KeyValue> rows = new ArrayList<>();
    for (int i = 0; i < ids.size(); i++) {
      RecordBuilder record = records.get(i);
      rows.addAll(Rows.chunks(version, ids.get(i), record.debugId(), record.build()));
    }
    return rows;
  }

  /** Writes one row of the buffer as it is. */
  public CaptureBuilder chunk(KeyValue row) {
    if (bufferBytes == 0) {
      writeMetadata(metadata.headMap(row.getKey(), false));
    }
    out.add(row);
    bufferBytes += row.getKey().length + row.getValue().length;
    return until(Rows.version(row));
  }

  /** Lets the cluster run, perhaps idle, up to this version. */
  public CaptureBuilder until(long version) {
    newest = Math.max(newest, version);
    return this;
  }

  /** The Unix seconds of a version. */
  public double time(long version) {
    return origin + version / 1e6;
  }

  /** An attempt that starts at this version's time, and gets it as its read version. */
  public RecordBuilder attempt(long readVersion) {
    return new RecordBuilder(time(readVersion)).getVersion(readVersion);
  }

  @Override
  public void close() {
    metadata.put(
        parse("\\xff\\x02/fdbClientInfo/client_latency_counter/"),
        new LittleEndianWriter().i64(bufferBytes).toArray());
    byte[] timeKeeper = parse("\\xff\\x02/timeKeeper/map/");
    // Over a long span, fewer entries keep the file's metadata small and still date every version.
    long period = newest > 86_400_000_000L ? 300 : 10;
    for (long second = 0; second * 1_000_000 <= newest; second += period) {
      metadata.put(
          Tuple.from(origin + second).pack(timeKeeper), Tuple.from(second * 1_000_000).pack());
    }
    writeMetadata(metadata);
    out.close();
  }

  private void writeMetadata(Map<byte[], byte[]> rows) {
    rows.forEach((key, value) -> out.add(new KeyValue(key, value)));
    rows.clear();
  }

  private static String newId(SplittableRandom random) {
    char[] id = new char[16];
    for (int i = 0; i < id.length; i++) {
      id[i] = ID_LETTERS.charAt(random.nextInt(ID_LETTERS.length()));
    }
    return new String(id);
  }
}
