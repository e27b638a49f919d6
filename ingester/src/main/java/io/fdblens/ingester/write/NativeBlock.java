package io.fdblens.ingester.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.fdblens.ingester.source.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * One block of ClickHouse's Native format, which the server takes whole or not at all: the numbers
 * of columns and rows, then each column's name, type and values. An array's values come after the
 * running total of its lengths.
 */
final class NativeBlock {
  private record Field(String name, String type, List<Column> parts) {}

  private final List<Field> fields = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();

  /** Parallel arrays, which share their lengths. */
  final class Arrays {
    private final Column offsets = newColumn();
    private long total;

    Column column(String name, String type) {
      Column values = newColumn();
      fields.add(new Field(name, "Array(" + type + ")", List.of(offsets, values)));
      return values;
    }

    void endRow(int length) {
      total += length;
      offsets.i64(total);
    }
  }

  Column column(String name, String type) {
    Column values = newColumn();
    fields.add(new Field(name, type, List.of(values)));
    return values;
  }

  Arrays arrays() {
    return new Arrays();
  }

  private Column newColumn() {
    columns.add(new Column());
    return columns.get(columns.size() - 1);
  }

  String names() {
    return fields.stream().map(Field::name).collect(joining(", "));
  }

  String structure() {
    return fields.stream().map(field -> field.name() + " " + field.type()).collect(joining(", "));
  }

  long size() {
    return columns.stream().mapToLong(Column::size).sum();
  }

  void writeTo(OutputStream out, int rows) throws IOException {
    Column counts = new Column();
    counts.varint(fields.size());
    counts.varint(rows);
    counts.writeTo(out);
    for (Field field : fields) {
      Column header = new Column();
      header.string(Bytes.of(field.name().getBytes(UTF_8)));
      header.string(Bytes.of(field.type().getBytes(UTF_8)));
      header.writeTo(out);
      for (Column part : field.parts()) {
        part.writeTo(out);
      }
    }
  }
}
