package io.fdblens.ingester.placement;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;
import static io.fdblens.ingester.source.SystemKeys.KEY_SERVERS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.apple.foundationdb.KeyValue;
import com.google.common.base.Suppliers;
import io.fdblens.core.keys.KeyText;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.KeySpace.Page;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over FoundationDB's shard map, page by page at changing versions.
 *
 * <p>A row's key ends with a shard's first key, and the next row's with its end. Its value is, in
 * little-endian, a u64 protocol version, an i32 count, and that many servers; the servers that the
 * shard is moving to follow, and do not serve it yet. A server is a UID of two u64, or under one
 * protocol version a tag of three bytes.
 */
public final class KeyServers {
  private static final byte[] SERVER_TAGS = KeyText.parse("\\xff/serverTag/");
  private static final long WITH_UIDS = 0x0FDB00B062010001L;
  private static final long WITH_TAGS = 0x0FDB00B063010000L;
  private static final long WITH_UIDS_AGAIN = 0x0FDB00B072000000L;
  private static final int UID_BYTES = 16;
  private static final int TAG_BYTES = 3;
  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

  private final KeySpace source;
  private final Consumer<Shard> out;
  private final Supplier<Map<Bytes, Long>> idsByTag = Suppliers.memoize(this::readTags);
  private @Nullable KeyValue previous;
  private long bytesRead;

  /** The consumer gets the shards in order, with raw keys. */
  public KeyServers(KeySpace source, Consumer<Shard> out) {
    this.source = source;
    this.out = out;
  }

  /** Reads one page of at most about this many bytes, and returns whether there are more. */
  public boolean readPage(int maxBytes) {
    byte[] from = previous == null ? KEY_SERVERS : keyAfter(previous.getKey());
    Page page =
        source.read(
            snapshot -> snapshot.range(from, strinc(KEY_SERVERS), Integer.MAX_VALUE, maxBytes));
    bytesRead += page.bytes();
    for (KeyValue row : page.rows()) {
      if (previous != null) {
        out.accept(
            new Shard(
                Bytes.EMPTY, boundary(previous), boundary(row), servers(previous.getValue())));
      }
      previous = row;
    }
    return page.more();
  }

  long bytesRead() {
    return bytesRead;
  }

  /** The row that starts a shard on these servers, for a capture. */
  public static KeyValue row(Bytes begin, List<Long> servers) {
    ByteBuffer value =
        ByteBuffer.allocate(HEADER_BYTES + UID_BYTES * servers.size() + Integer.BYTES)
            .order(LITTLE_ENDIAN)
            .putLong(WITH_UIDS)
            .putInt(servers.size());
    servers.forEach(id -> value.putLong(id).putLong(0));
    return new KeyValue(join(KEY_SERVERS, begin.toArray()), value.array());
  }

  private static Bytes boundary(KeyValue row) {
    return Bytes.of(row.getKey()).from(KEY_SERVERS.length);
  }

  /** None if the value does not have a known layout. */
  private List<Long> servers(byte[] value) {
    if (value.length < HEADER_BYTES) {
      return List.of();
    }
    ByteBuffer in = ByteBuffer.wrap(value).order(LITTLE_ENDIAN);
    // The top four bits are flags.
    long protocol = in.getLong() << 4 >>> 4;
    boolean tags = protocol >= WITH_TAGS && protocol < WITH_UIDS_AGAIN;
    int width = tags ? TAG_BYTES : UID_BYTES;
    int count = in.getInt();
    if (count < 0 || count > in.remaining() / width) {
      return List.of();
    }
    List<Long> servers = new ArrayList<>();
    for (int at = HEADER_BYTES; servers.size() < count; at += width) {
      Long id = tags ? idsByTag.get().get(new Bytes(value, at, width)) : (Long) in.getLong(at);
      if (id == null) {
        return List.of();
      }
      servers.add(id);
    }
    servers.sort(Long::compareUnsigned);
    return servers;
  }

  /** A row's key ends with a UID, and its value is a u64 protocol version and the tag. */
  private Map<Bytes, Long> readTags() {
    Map<Bytes, Long> ids = new HashMap<>();
    for (KeyValue row : source.read(snapshot -> snapshot.all(SERVER_TAGS, strinc(SERVER_TAGS)))) {
      if (row.getKey().length == SERVER_TAGS.length + UID_BYTES
          && row.getValue().length >= Long.BYTES + TAG_BYTES) {
        ids.put(
            new Bytes(row.getValue(), Long.BYTES, TAG_BYTES),
            ByteBuffer.wrap(row.getKey()).order(LITTLE_ENDIAN).getLong(SERVER_TAGS.length));
      }
    }
    return ids;
  }
}
