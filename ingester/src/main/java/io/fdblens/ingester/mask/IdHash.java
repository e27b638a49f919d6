package io.fdblens.ingester.mask;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.fdblens.ingester.source.Bytes;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Keyed hashes of ids, by SipHash. The same id has the same hash wherever it stands. */
final class IdHash {
  /** Every hash as text lies between these two. */
  static final byte[] LOWEST = "~000000000000000".getBytes(US_ASCII);

  static final byte[] HIGHEST = "~999999999999999".getBytes(US_ASCII);

  private static final long DIGITS = 1_000_000_000_000_000L;
  private static final int FEISTEL_ROUNDS = 8;

  private final HashFunction function;

  IdHash(String secret) {
    ByteBuffer key = ByteBuffer.wrap(Hashing.sha256().hashString(secret, UTF_8).asBytes());
    function = Hashing.sipHash24(key.getLong(), key.getLong());
  }

  long of(long seed, Bytes id) {
    return function
        .newHasher()
        .putLong(seed)
        .putBytes(id.array(), id.offset(), id.length())
        .hash()
        .asLong();
  }

  /** A tilde and 15 digits. */
  byte[] text(Bytes id) {
    byte[] text =
        Long.toString(DIGITS + Long.remainderUnsigned(of(0, id), DIGITS)).getBytes(US_ASCII);
    text[0] = '~';
    return text;
  }

  /**
   * A hash with as many bytes as the id. Ids of up to four bytes would often collide, so they are
   * permuted by a Feistel network instead.
   */
  byte[] sameWidth(Bytes id) {
    byte[] hashed = new byte[id.length()];
    long shuffled =
        id.length() <= 4
            ? shuffle(new BigInteger(1, id.toArray()).longValue(), 4 * id.length())
            : 0;
    for (int i = 0; i < hashed.length; i++) {
      hashed[i] = (byte) (id.length() <= 4 ? shuffled >> (8 * i) : of(1 + i, id));
    }
    return hashed;
  }

  private long shuffle(long value, int halfBits) {
    long ones = (1L << halfBits) - 1;
    long left = value >> halfBits;
    long right = value & ones;
    for (long round = 0; round < FEISTEL_ROUNDS; round++) {
      long mixed = left ^ (function.hashLong(round << 32 | right).asLong() & ones);
      left = right;
      right = mixed;
    }
    return left << halfBits | right;
  }
}
