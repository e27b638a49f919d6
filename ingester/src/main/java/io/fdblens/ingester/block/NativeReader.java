package io.fdblens.ingester.block;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads a whole answer in the Native format, of numbers, strings and arrays of them. */
public final class NativeReader {
  private NativeReader() {}

  public static List<NativeBlock> read(Answer in) throws IOException {
    List<NativeBlock> blocks = new ArrayList<>();
    while (in.hasMore()) {
      blocks.add(block(in));
    }
    return blocks;
  }

  private static NativeBlock block(Answer in) throws IOException {
    NativeBlock block = new NativeBlock();
    int fields = in.length();
    block.addRows(in.length());
    for (int i = 0; i < fields; i++) {
      String name = in.string().latin1();
      String type = in.string().latin1();
      if (type.startsWith("Array(")) {
        Column offsets = values(in, "UInt64", block.rows());
        Cursor lengths = offsets.cursor();
        int count = 0;
        for (int row = 0; row < block.rows(); row++) {
          count += lengths.length();
        }
        block.field(name, type, offsets, values(in, type.substring(6, type.length() - 1), count));
      } else {
        block.field(name, type, values(in, type, block.rows()));
      }
    }
    return block;
  }

  private static Column values(Answer in, String type, int count) throws IOException {
    Column column = new Column();
    if (type.equals("String")) {
      for (int i = 0; i < count; i++) {
        column.string(in.string());
      }
    } else {
      column.fixed(in.fixed(count * width(type)));
    }
    return column;
  }

  private static int width(String type) throws IOException {
    return switch (type.replaceFirst("(?<=^Enum8|^DateTime64)\\(.*", "")) {
      case "Bool", "Enum8" -> 1;
      case "UInt16" -> 2;
      case "UInt32" -> 4;
      case "UInt64", "Float64", "DateTime64" -> 8;
      case "FixedString(16)" -> 16;
      default -> throw new IOException("the answer has a column of type " + type);
    };
  }
}
