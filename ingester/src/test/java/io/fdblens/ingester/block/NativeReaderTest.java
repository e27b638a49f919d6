package io.fdblens.ingester.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.fdblens.ingester.source.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NativeReaderTest {
  private final Random random = new Random(3);

  @Test
  void givesBackWhatWasWrittenWhereverThePagesEnd() throws IOException {
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    List<Object> written = new ArrayList<>();
    for (int rows : List.of(1, 0, 300, 40)) {
      block(rows, 17, written).writeTo(answer);
    }

    List<Object> read = new ArrayList<>();
    for (NativeBlock block : read(answer, answer.size())) {
      Cursor numbers = block.values("number");
      Cursor lengths = block.lengths("keys");
      Cursor keys = block.values("keys");
      for (int row = 0; row < block.rows(); row++) {
        read.add(numbers.u32());
        for (int left = lengths.length(); left > 0; left--) {
          read.add(keys.string());
        }
      }
    }

    assertThat(read).isEqualTo(written);
  }

  @Test
  void refusesABlockThatIsCutAnywhere() throws IOException {
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    block(5, 8, new ArrayList<>()).writeTo(answer);

    for (int length = 1; length < answer.size(); length++) {
      int cut = length;
      assertThatIOException().isThrownBy(() -> read(answer, cut));
    }
  }

  private static List<NativeBlock> read(ByteArrayOutputStream answer, int length)
      throws IOException {
    return NativeReader.read(new Answer(new ByteArrayInputStream(answer.toByteArray(), 0, length)));
  }

  private NativeBlock block(int rows, int lengthBits, List<Object> values) {
    NativeBlock block = new NativeBlock();
    Column numbers = block.column("number", "UInt32");
    NativeBlock.Arrays arrays = block.arrays();
    Column keys = arrays.column("keys", "String");
    for (int row = 0; row < rows; row++) {
      long number = random.nextLong(1L << 32);
      numbers.u32(number);
      values.add(number);
      int count = random.nextInt(4);
      for (int i = 0; i < count; i++) {
        byte[] key = new byte[random.nextInt(1 << random.nextInt(lengthBits))];
        random.nextBytes(key);
        keys.string(Bytes.of(key));
        values.add(Bytes.of(key));
      }
      arrays.endRow(count);
    }
    block.addRows(rows);
    return block;
  }
}
