package io.fdblens.ingester.source;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.OptionalLong;

/**
 * The optional end of a capture file, which lets a reader check the file and reach the rows after
 * the buffer without inflating the buffer. It is an empty gzip member, so other readers skip it.
 *
 * @param restart where in the file inflating can begin afresh, at one of the buffer's last rows
 * @param checksum the CRC-32 of the file up to the index. It is stored mixed with the restart, so
 *     that it covers that too
 */
record CaptureIndex(long restart, int checksum) {
  /** A gzip header whose extra field, named FL, has the 12 bytes that follow. */
  private static final byte[] HEADER = HexFormat.of().parseHex("1f8b08040000000000ff1000464c0c00");

  /** A deflate block with nothing in it, and its checksum and length. */
  private static final byte[] NO_CONTENT = HexFormat.of().parseHex("03000000000000000000");

  private static final int SIZE = HEADER.length + Long.BYTES + Integer.BYTES + NO_CONTENT.length;

  byte[] toBytes() {
    return ByteBuffer.allocate(SIZE)
        .order(LITTLE_ENDIAN)
        .put(HEADER)
        .putLong(restart)
        .putInt(checksum ^ Long.hashCode(restart))
        .put(NO_CONTENT)
        .array();
  }

  /** The place to restart at, if the file has an index and is still as it was written. */
  static OptionalLong restartOfIntact(Path file) throws IOException {
    ByteSource whole = MoreFiles.asByteSource(file);
    long start = whole.size() - SIZE;
    if (start < 0) {
      return OptionalLong.empty();
    }
    byte[] found = whole.slice(start, SIZE).read();
    if (!Bytes.of(found).startsWith(Bytes.of(HEADER))) {
      return OptionalLong.empty();
    }
    long restart = ByteBuffer.wrap(found).order(LITTLE_ENDIAN).getLong(HEADER.length);
    int checksum = whole.slice(0, start).hash(Hashing.crc32()).asInt();
    return Arrays.equals(found, new CaptureIndex(restart, checksum).toBytes())
        ? OptionalLong.of(restart)
        : OptionalLong.empty();
  }
}
