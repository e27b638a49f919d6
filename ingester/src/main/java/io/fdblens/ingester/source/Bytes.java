package io.fdblens.ingester.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.hash.Hashing;
import io.fdblens.core.keys.KeyText;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A view of part of an array, ordered as keys are. It keeps the whole array alive, so whatever
 * outlives a record holds a {@link #copy}.
 */
public final class Bytes implements Comparable<Bytes> {
  public static final Bytes EMPTY = of(new byte[0]);

  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] array;
  private final int offset;
  private final int length;

  public Bytes(byte[] array, int offset, int length) {
    this.array = array;
    this.offset = offset;
    this.length = length;
  }

  public static Bytes of(byte[] array) {
    return new Bytes(array, 0, array.length);
  }

  /** From fdbcli's notation. */
  public static Bytes parse(String text) {
    return of(KeyText.parse(text));
  }

  public static Bytes ofHex(String hex) {
    return of(HexFormat.of().parseHex(hex));
  }

  public byte[] array() {
    return array;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  public boolean isEmpty() {
    return length == 0;
  }

  /** From 0 to 255. */
  public int at(int index) {
    return array[offset + index] & 0xff;
  }

  public Bytes slice(int from, int to) {
    return new Bytes(array, offset + from, to - from);
  }

  public Bytes from(int index) {
    return slice(index, length);
  }

  public Bytes copy() {
    return isEmpty() ? EMPTY : of(toArray());
  }

  /** A copy with room after it, which is quicker to compare with. */
  public Bytes paddedCopy() {
    return new Bytes(Arrays.copyOf(toArray(), length + Long.BYTES), 0, length);
  }

  public byte[] toArray() {
    return Arrays.copyOfRange(array, offset, offset + length);
  }

  public boolean startsWith(Bytes prefix) {
    // Most keys differ from the prefix at once.
    return prefix.length == 0 || (length > 0 && at(0) == prefix.at(0) && hasAt(0, prefix));
  }

  public boolean hasAt(int index, Bytes part) {
    return length - index >= part.length && shared(index, part, part.length) == part.length;
  }

  /** The first eight bytes, padded with zeros. As unsigned numbers, these sort as their keys do. */
  public long head() {
    if (length == 0) {
      return 0;
    }
    if (array.length - offset < Long.BYTES) {
      return paddedCopy().head();
    }
    int padding = Byte.SIZE * Math.max(0, Long.BYTES - length);
    return Long.reverseBytes((long) LONG.get(array, offset)) >>> padding << padding;
  }

  /** How many leading bytes the two have in common. */
  public int shared(Bytes other) {
    return shared(0, other, Math.min(length, other.length));
  }

  /**
   * Compares eight bytes at a time, reading past the ends of the views where their arrays allow. On
   * keys, which are short, that beats both a loop over bytes and Arrays.mismatch.
   */
  private int shared(int index, Bytes other, int most) {
    int here = offset + index;
    int lastWord = Math.min(array.length - here, other.array.length - other.offset) - Long.BYTES;
    int i = 0;
    for (; i < most && i <= lastWord; i += Long.BYTES) {
      long differing =
          (long) LONG.get(array, here + i) ^ (long) LONG.get(other.array, other.offset + i);
      if (differing != 0) {
        return Math.min(most, i + Long.numberOfTrailingZeros(differing) / Byte.SIZE);
      }
    }
    while (i < most && array[here + i] == other.array[other.offset + i]) {
      i++;
    }
    return Math.min(most, i);
  }

  /** These bytes if they are printable ASCII, and otherwise their text in fdbcli's notation. */
  public Bytes printable() {
    for (int i = 0; i < length; i++) {
      if (at(i) < 32 || at(i) > 126) {
        return of(toString().getBytes(ISO_8859_1));
      }
    }
    return this;
  }

  /** A hash of 64 bits, which can stand for the bytes where a rare collision does little harm. */
  public long fingerprint() {
    return length == 0
        ? 1
        : Hashing.farmHashFingerprint64().hashBytes(array, offset, length).asLong();
  }

  public String hex() {
    return HexFormat.of().formatHex(array, offset, offset + length);
  }

  /** One character for each byte. */
  public String latin1() {
    return new String(array, offset, length, ISO_8859_1);
  }

  @Override
  public int compareTo(Bytes other) {
    int same = shared(other);
    return same == length || same == other.length
        ? length - other.length
        : at(same) - other.at(same);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes bytes
        && length == bytes.length
        // Keys of one length mostly differ in their last bytes.
        && (length == 0
            || (at(length - 1) == bytes.at(length - 1) && shared(0, bytes, length) == length));
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int i = offset; i < offset + length; i++) {
      hash = 257 * hash + array[i];
    }
    return hash;
  }

  /** In fdbcli's notation. */
  @Override
  public String toString() {
    return KeyText.escape(array, offset, offset + length);
  }
}
