package io.fdblens.ingester.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.io.FastBufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;

/** Reads an answer in the Native format, of numbers, strings and arrays of them. */
public final class NativeReader {
  private final DataInputStream in;

  private NativeReader(InputStream answer) {
    in = new DataInputStream(new FastBufferedInputStream(answer, 1 << 16));
  }

  /** Hands over blocks while the consumer wants more, and says whether it wanted them all. */
  public static boolean read(InputStream answer, Predicate<NativeBlock> consumer)
      throws IOException {
    NativeReader reader = new NativeReader(answer);
    for (int first = reader.in.read(); first >= 0; first = reader.in.read()) {
      if (!consumer.test(reader.block(reader.varint(first)))) {
        return false;
      }
    }
    return true;
  }

  private NativeBlock block(int fields) throws IOException {
    NativeBlock block = new NativeBlock();
    block.addRows(varint());
    for (int i = 0; i < fields; i++) {
      String name = text();
      String type = text();
      if (type.startsWith("Array(")) {
        Column offsets = values("UInt64", block.rows());
        Cursor lengths = offsets.cursor();
        int count = 0;
        for (int row = 0; row < block.rows(); row++) {
          count += lengths.length();
        }
        block.field(name, type, offsets, values(type.substring(6, type.length() - 1), count));
      } else {
        block.field(name, type, values(type, block.rows()));
      }
    }
    return block;
  }

  private Column values(String type, int count) throws IOException {
    Column column = new Column();
    if (type.equals("String")) {
      for (int i = 0; i < count; i++) {
        int length = varint();
        column.varint(length);
        column.fill(in, length);
      }
    } else {
      column.fill(in, count * width(type));
    }
    return column;
  }

  private static int width(String type) throws IOException {
    return switch (type.replaceFirst("(?<=^Enum8|^DateTime64)\\(.*", "")) {
      case "Bool", "Int8", "UInt8", "Enum8" -> 1;
      case "UInt16" -> 2;
      case "UInt32" -> 4;
      case "Int64", "UInt64", "Float64", "DateTime64" -> 8;
      case "FixedString(16)" -> 16;
      default -> throw new IOException("the answer has a column of type " + type);
    };
  }

  private String text() throws IOException {
    byte[] bytes = new byte[varint()];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }

  private int varint() throws IOException {
    return varint(in.readUnsignedByte());
  }

  private int varint(int first) throws IOException {
    return first < 0x80 ? first : (first & 0x7f) | varint() << 7;
  }
}
