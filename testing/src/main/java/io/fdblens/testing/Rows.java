package io.fdblens.testing;

import static com.apple.foundationdb.tuple.ByteArrayUtil.startsWith;
import static io.fdblens.core.keys.KeyText.parse;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.tuple.Tuple;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The rows of capture files, for tests that take a real capture and change it. */
public final class Rows implements AutoCloseable {
  private static final byte[] BUFFER = parse("\\xff\\x02/fdbClientInfo/client_latency/");
  private static final byte[] TIME_KEEPER = parse("\\xff\\x02/timeKeeper/map/");
  private static final byte[] HEADER = parse("FDBKV\\x00\\x00\\x01");

  private final OutputStream out;

  Rows(Path file) {
    try {
      out =
          new BufferedOutputStream(
              new GZIPOutputStream(Files.newOutputStream(file), 1 << 16), 1 << 16);
      out.write(HEADER);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One of the project's recorded captures, such as release-2. */
  public static Path recorded(String name) {
    return Path.of(System.getProperty("fdblens.root"), "captures", name + ".fdbkv.gz");
  }

  public static List<KeyValue> read(Path file) {
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(new GZIPInputStream(Files.newInputStream(file))))) {
      in.skipNBytes(HEADER.length);
      List<KeyValue> rows = new ArrayList<>();
      for (byte[] length = in.readNBytes(4); length.length > 0; length = in.readNBytes(4)) {
        byte[] key = in.readNBytes(Integer.reverseBytes(ByteBuffer.wrap(length).getInt()));
        rows.add(new KeyValue(key, in.readNBytes(Integer.reverseBytes(in.readInt()))));
      }
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sorts the rows, and returns the file. */
  public static Path write(Path file, List<KeyValue> rows) {
    try (Rows out = new Rows(file)) {
      rows.stream()
          .sorted(Comparator.comparing(KeyValue::getKey, Arrays::compareUnsigned))
          .forEach(out::add);
    }
    return file;
  }

  /** Copies a capture with only some rows of its buffer. */
  public static Path filter(Path from, Path to, Predicate<KeyValue> keep) {
    return write(to, read(from).stream().filter(row -> !inBuffer(row) || keep.test(row)).toList());
  }

  public static boolean inBuffer(KeyValue row) {
    return startsWith(row.getKey(), BUFFER);
  }

  /** The Unix seconds of an entry of the time keeper, or 0 for any other row. */
  public static long keptTime(KeyValue row) {
    byte[] key = row.getKey();
    return startsWith(key, TIME_KEEPER)
        ? Tuple.fromBytes(key, TIME_KEEPER.length, key.length - TIME_KEEPER.length).getLong(0)
        : 0;
  }

  public static long version(KeyValue chunk) {
    return ByteBuffer.wrap(chunk.getKey()).getLong(32);
  }

  public static String id(KeyValue chunk) {
    return new String(chunk.getKey(), 43, 16, US_ASCII);
  }

  public static String debugId(KeyValue chunk) {
    return new String(chunk.getKey(), 69, Math.max(0, chunk.getKey().length - 70), US_ASCII);
  }

  /** The rows that one flush would write for a record. */
  public static List<KeyValue> chunks(long version, String id, String debugId, byte[] record) {
    byte[] suffix = (debugId.isEmpty() ? "" : debugId + "/").getBytes(US_ASCII);
    int count = Math.max(1, (record.length + 99_999) / 100_000);
    List<KeyValue> rows = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      ByteBuffer key = ByteBuffer.allocate(69 + suffix.length).put(BUFFER).putLong(version);
      key.putShort((short) 0).put(("/" + id + "/").getBytes(US_ASCII));
      key.putInt(i + 1).putInt(count).put((byte) '/').put(suffix);
      int end = Math.min(record.length, (i + 1) * 100_000);
      rows.add(new KeyValue(key.array(), Arrays.copyOfRange(record, i * 100_000, end)));
    }
    return rows;
  }

  /** The same chunk, written by another flush. */
  public static KeyValue at(long version, KeyValue chunk) {
    return new KeyValue(
        ByteBuffer.wrap(chunk.getKey().clone()).putLong(32, version).array(), chunk.getValue());
  }

  void add(KeyValue row) {
    try {
      out.write(new LittleEndianWriter().bytes(row.getKey()).bytes(row.getValue()).toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
