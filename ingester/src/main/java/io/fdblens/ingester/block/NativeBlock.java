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
  private record Field(String name, String type, List<Column> parts) {}

  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Set<Column> columns = new LinkedHashSet<>();

  /** For each column of the table, the expression that gives it from the fields. */
  private final Map<String, String> sources = new LinkedHashMap<>();

  private int rows;

  /** Parallel arrays. They are sent as one array of tuples, so that their lengths go only once. */
  public final class Arrays {
    private final String group = "arrays_" + fields.size();
    private final Column offsets = new Column();
    private final List<Column> parts = new ArrayList<>(List.of(offsets));
    private final StringJoiner type = new StringJoiner(", ", "Array(Tuple(", "))");
    private long total;

    private Arrays() {
      fields.put(group, new Field(group, "", List.of()));
    }

    public Column column(String name, String elementType) {
      Column values = new Column();
      parts.add(values);
      type.add(name + " " + elementType);
      send(group, type.toString(), parts);
      sources.put(name, group + "." + name);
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
    send(name, type, List.of(parts));
    sources.put(name, name);
  }

  private void send(String name, String type, List<Column> parts) {
    fields.put(name, new Field(name, type, parts));
    columns.addAll(parts);
  }

  /** Counts rows that every column has been given. */
  public void addRows(int count) {
    rows += count;
  }

  public int rows() {
    return rows;
  }

  /** The columns of the table that it fills. */
  public String names() {
    return String.join(", ", sources.keySet());
  }

  /** The expressions that give those columns from an input with this block's structure. */
  public String values() {
    return String.join(", ", sources.values());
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
