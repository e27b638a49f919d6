package io.fdblens.ingester.label;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.fdblens.core.spec.Specs;
import io.fdblens.ingester.assemble.Assembler;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.assemble.RecentIds;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Decoder;
import io.fdblens.ingester.decode.UndecodableException;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.Directories;
import io.fdblens.ingester.source.Directories.Directory;
import io.fdblens.ingester.source.SystemKeys;
import io.fdblens.testing.RecordBuilder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A labeler, with its names kept as ClickHouse would keep them. */
final class Labelling {
  static final int PAGE = 2000;

  /** Unix seconds. */
  long now = 1_800_000_000;

  /** The ids of every attempt that was fed, as rows would store them. */
  final List<Row> rows = new ArrayList<>();

  final Map<String, StoredName> stored = new LinkedHashMap<>();
  Labeler labeler;

  private Map<String, ?> spec;
  private Collection<Directory> directories =
      List.of(
          directory("\\x15\\x01", false, "shop"),
          directory("\\x15\\x18", false, "shop", "inventory"),
          directory("\\x15\\x30", true, "eu"),
          directory("\\x15\\x30\\x15\\x02", false, "eu", "customers"));

  record Input(Attempt attempt, Bytes debugId) {
    static Input of(RecordBuilder record) {
      return of(record, "");
    }

    static Input of(RecordBuilder record, String debugId) {
      return new Input(decode(Bytes.of(record.build())), Bytes.of(debugId.getBytes(UTF_8)));
    }
  }

  /** The labels are those of its reads and then its mutations. */
  record Row(
      Input input,
      int shape,
      int name,
      List<Integer> labels,
      List<Integer> firstFetch,
      int wideClears) {}

  Labelling(Object... prefixes) {
    this(Map.of("prefixes", List.of(prefixes)), List.of());
  }

  Labelling(Map<String, ?> spec, List<StoredName> names) {
    this.spec = spec;
    names.forEach(name -> stored.put(name.kind() + name.id(), name));
    this.labeler = restored();
  }

  static Labelling withoutDirectories() {
    return new Labelling().directories(List.of());
  }

  Labelling directories(Collection<Directory> all) {
    directories = all;
    labeler.setDirectories(null, all);
    return this;
  }

  void restart() {
    reconfigure(spec);
  }

  void reconfigure(Map<String, ?> other) {
    names();
    spec = other;
    labeler = restored();
  }

  private Labeler restored() {
    Labeler restored =
        new Labeler(
            Specs.config(spec), List.copyOf(stored.values()), () -> Instant.ofEpochSecond(now));
    restored.setDirectories(null, directories);
    return restored;
  }

  static Directory directory(String prefix, boolean partition, String... path) {
    return new Directory(Bytes.parse(prefix), ImmutableList.copyOf(path), partition);
  }

  static RecordBuilder attempt() {
    return new RecordBuilder(1e9);
  }

  static Attempt decode(Bytes payload) {
    try {
      return Decoder.decode(payload);
    } catch (UndecodableException e) {
      throw new AssertionError(e);
    }
  }

  /** Labels one attempt by what is known, without learning from it. */
  LabelledAttempt label(RecordBuilder record) {
    return labeler.label(Input.of(record).attempt, Bytes.EMPTY);
  }

  Labelling feed(Stream<RecordBuilder> records) {
    return feed(records.map(Input::of).toList(), PAGE);
  }

  /** Feeds attempts that each read one key, which is in fdbcli's notation. */
  Labelling read(int attempts, IntFunction<String> key) {
    return feed(IntStream.range(0, attempts).mapToObj(i -> attempt().get(key.apply(i))));
  }

  /** Each page is a batch, two seconds after the last. */
  Labelling feed(List<Input> inputs, int pageSize) {
    for (List<Input> page : Lists.partition(inputs, pageSize)) {
      page.forEach(input -> labeler.preview(input.attempt, input.debugId));
      labeler.learn();
      for (Input input : page) {
        LabelledAttempt labelled = labeler.label(input.attempt, input.debugId);
        List<Integer> labels = new ArrayList<>();
        for (int i = 0; i < input.attempt.events().size(); i++) {
          if (input.attempt.events().get(i).type().reads()) {
            labels.add(labelled.eventLabels.getInt(i));
          }
        }
        labels.addAll(labelled.mutationLabels);
        rows.add(
            new Row(
                input,
                labelled.shape,
                labelled.name,
                labels,
                List.copyOf(labelled.eventFirstFetch),
                labelled.wideClears));
      }
      names();
      now += 2;
    }
    return this;
  }

  Labelling feed(Path capture, int pageSize) {
    List<Input> inputs = new ArrayList<>();
    Assembler assembler =
        new Assembler(
            new RecentIds(),
            new Assembler.Sink() {
              @Override
              public boolean record(ProfileRecord record) {
                Attempt attempt = decode(record.payload());
                return !attempt.byProfiler() && inputs.add(new Input(attempt, record.debugId()));
              }

              @Override
              public void loss(Loss loss) {}
            });
    try (CaptureFile file = new CaptureFile(capture)) {
      directories(Directories.scan(file, row -> {}).directories().values());
      file.scan(
          SystemKeys.BUFFER,
          SystemKeys.BUFFER_END,
          row -> {
            assembler.accept(row);
            return true;
          });
    }
    return feed(inputs, pageSize);
  }

  int get(String key) {
    return label(attempt().get(key)).label;
  }

  String pattern(String key) {
    return name(StoredName.LABEL, get(key)).name();
  }

  String prefix(String key) {
    return name(StoredName.LABEL, get(key)).prefix();
  }

  StoredName name(String kind, int id) {
    return names().get(kind + id);
  }

  /** What the rows' labels are called now, one for each access. */
  Stream<StoredName> labels() {
    return rows.stream()
        .flatMap(row -> row.labels.stream())
        .map(id -> stored.get(StoredName.LABEL + id));
  }

  List<String> patterns() {
    return labels().map(StoredName::name).distinct().toList();
  }

  List<String> prefixes() {
    return labels().map(StoredName::prefix).distinct().toList();
  }

  String shape(Row row) {
    return stored.get(StoredName.SHAPE + row.shape).name();
  }

  List<String> shapes() {
    return rows.stream().map(this::shape).distinct().toList();
  }

  String transaction(Row row) {
    return row.name == 0 ? "" : stored.get(StoredName.TRANSACTION + row.name).name();
  }

  long distinct(String kind, Function<StoredName, String> field) {
    return names().values().stream()
        .filter(name -> name.kind().equals(kind))
        .map(field)
        .distinct()
        .count();
  }

  Map<String, StoredName> names() {
    labeler.drainNames().forEach(name -> stored.put(name.kind() + name.id(), name));
    return stored;
  }
}
