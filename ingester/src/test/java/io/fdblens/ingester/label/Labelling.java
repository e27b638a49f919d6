package io.fdblens.ingester.label;

import com.google.common.collect.ImmutableList;
import io.fdblens.core.spec.Specs;
import io.fdblens.ingester.decode.Decoder;
import io.fdblens.ingester.decode.UndecodableException;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import io.fdblens.testing.RecordBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A labeler, with its names kept as ClickHouse would keep them. */
final class Labelling {
  private final List<Object> prefixes;
  private final Map<String, Name> stored = new LinkedHashMap<>();
  private Labeler labeler;

  Labelling(Object... prefixes) {
    this.prefixes = List.of(prefixes);
    this.labeler = restored();
  }

  void restart() {
    names();
    labeler = restored();
  }

  private Labeler restored() {
    Labeler restored =
        new Labeler(
            Specs.config(Map.of("prefixes", prefixes)).prefixes(), List.copyOf(stored.values()));
    restored.setDirectories(
        List.of(
            directory("\\x15\\x01", false, "shop"),
            directory("\\x15\\x18", false, "shop", "inventory"),
            directory("\\x15\\x30", true, "eu"),
            directory("\\x15\\x30\\x15\\x02", false, "eu", "customers")));
    return restored;
  }

  private static Directory directory(String prefix, boolean partition, String... path) {
    return new Directory(Bytes.parse(prefix), ImmutableList.copyOf(path), partition);
  }

  static RecordBuilder attempt() {
    return new RecordBuilder(1e9);
  }

  Labelled label(RecordBuilder record) {
    try {
      return labeler.label(Decoder.decode(Bytes.of(record.build())));
    } catch (UndecodableException e) {
      throw new AssertionError(e);
    }
  }

  int get(String key) {
    return label(attempt().get(key)).label;
  }

  String pattern(String key) {
    return name(Name.LABEL, get(key)).name();
  }

  String prefix(String key) {
    return name(Name.LABEL, get(key)).prefix();
  }

  Name name(String kind, int id) {
    return names().get(kind + id);
  }

  long distinct(String kind, Function<Name, String> field) {
    return names().values().stream()
        .filter(name -> name.kind().equals(kind))
        .map(field)
        .distinct()
        .count();
  }

  Map<String, Name> names() {
    labeler.drainNames().forEach(name -> stored.put(name.kind() + name.id(), name));
    return stored;
  }
}
