package io.fdblens.ingester.block;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.fdblens.ingester.source.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * One block of ClickHouse's Native format, which the server takes whole or not at all: the numbers
 * of columns and rows, then each column's name, type and values. An array's values come after the
 * running total of its lengths, and a tuple's elements come one after another.
 */
public final class NativeBlock {
  /**
   * One column as it is sent.
   *
   * @param fills for each column of the table that it fills, the expression that gives it
   */
  private record Field(String name, String type, List<Column> parts, Map<String, String> fills) {}

  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Set<Column> columns = new LinkedHashSet<>();
  private int rows;

  /** Parallel arrays. They are sent as one array of tuples, so that their lengths go only once. */
  public final class Arrays {
    private final String group = "arrays_" + fields.size();
    private final Column offsets = new Column();
    private final List<Column> parts = new ArrayList<>(List.of(offsets));
    private final StringJoiner type = new StringJoiner(", ", "Array(Tuple(", "))");
    private final Map<String, String> fills = new LinkedHashMap<>();
    private long total;

    private Arrays() {
      add(new Field(group, "", parts, fills));
    }

    public Column column(String name, String elementType) {
      Column values = new Column();
      parts.add(values);
      type.add(name + " " + elementType);
      fills.put(name, group + "." + name);
      add(new Field(group, type.toString(), parts, fills));
      return values;
    }

    public void endRow(int length) {
      total += length;
      offsets.i64(total);
    }
  }

  public Column column(String name, String type) {
    Column values = new Column();
    field(name, type, values);
    return values;
  }

  public Arrays arrays() {
    return new Arrays();
  }

  /** A column for each element. */
  public Column[] tuple(String name, String... types) {
    Column[] elements = Stream.of(types).map(type -> new Column()).toArray(Column[]::new);
    field(name, "Tuple(" + String.join(", ", types) + ")", elements);
    return elements;
  }

  /** A column of any type, from its parts in the order of the format. */
  public void field(String name, String type, Column... parts) {
    add(new Field(name, type, List.of(parts), Map.of(name, name)));
  }

  private void add(Field field) {
    fields.put(field.name(), field);
    columns.addAll(field.parts());
  }

  /** Counts rows that every column has been given. */
  public void addRows(int count) {
    rows += count;
  }

  public int rows() {
    return rows;
  }

  /**
   * Leaves out the columns that hold only zeros, empty strings or empty arrays. The server fills
   * those in more cheaply than it reads them. Call it after the last row.
   *
   * @param needed the names of columns that the statement reads, which stay
   */
  public NativeBlock withoutDefaults(String... needed) {
    fields
        .values()
        .removeIf(
            field ->
                !List.of(needed).contains(field.name())
                    && field.parts().stream().allMatch(Column::isAllZero));
    return this;
  }

  /** The columns of the table that it fills. */
  public String names() {
    return fields.values().stream()
        .flatMap(f -> f.fills().keySet().stream())
        .collect(joining(", "));
  }

  /** The expressions that give those columns from an input with this block's structure. */
  public String values() {
    return fields.values().stream()
        .flatMap(f -> f.fills().values().stream())
        .collect(joining(", "));
  }

  public String structure() {
    return fields.values().stream().map(f -> f.name() + " " + f.type()).collect(joining(", "));
  }

  /** The bytes that it holds. */
  public long size() {
    long size = 0;
    for (Column column : columns) {
      size += column.size();
    }
    return size;
  }

  /** Call it once the block is stored, so that the next one can use its memory. */
  public void release() {
    columns.forEach(Column::release);
    rows = 0;
  }

  public void writeTo(OutputStream out) throws IOException {
    Column counts = new Column();
    counts.varint(fields.size());
    counts.varint(rows);
    counts.writeTo(out);
    for (Field field : fields.values()) {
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
