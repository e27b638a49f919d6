package io.fdblens.ingester.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BytesTest {
  /** Few values make long common starts, and the bytes around a view must never count. */
  @Test
  void viewsCompareAsTheirCopiesDo() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      Bytes one = view(random);
      Bytes other = view(random);
      byte[] a = one.toArray();
      byte[] b = other.toArray();
      int mismatch = Arrays.mismatch(a, b);

      assertThat(one.shared(other)).isEqualTo(mismatch < 0 ? a.length : mismatch);
      assertThat(Integer.signum(one.compareTo(other)))
          .isEqualTo(Integer.signum(Arrays.compareUnsigned(a, b)));
      assertThat(one.equals(other)).isEqualTo(mismatch < 0);
      assertThat(one.startsWith(other)).isEqualTo(mismatch < 0 || mismatch == b.length);
      assertThat(one.head()).isEqualTo(ByteBuffer.wrap(Arrays.copyOf(a, 8)).getLong());
    }
  }

  private static Bytes view(Random random) {
    byte[] array = new byte[random.nextInt(40)];
    for (int i = 0; i < array.length; i++) {
      array[i] = (byte) (random.nextInt(16) == 0 ? 0xf0 : 1);
    }
    int offset = random.nextInt(array.length + 1);
    return new Bytes(array, offset, random.nextInt(array.length - offset + 1));
  }
}
