package io.fdblens.ingester.label;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.apple.foundationdb.tuple.Tuple;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An application's tables and its accesses to them, drawn from a seed. */
final class RandomSchema {
  static final int NOISE = -1;

  enum Layout {
    TEXT,
    TEXT_STEMS,
    TUPLE,
    NUMBERED_TUPLE,
    DIRECTORIES,
    TAG_FIRST,
    WIDE_TAG_FIRST,
    WORD_THEN_BINARY,
    TAG_AFTER_ID
  }

  enum Order {
    MIXED,
    TABLE_BY_TABLE,
    NOISE_FIRST
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Access(int table, byte[] key) {}

  final List<Directory> directories = new ArrayList<>();
  final List<Access> accesses = new ArrayList<>();

  private final Random random;
  private final Layout layout;
  private final Order order;
  private final boolean skewed;
  private final boolean inApplication;
  private final double noise;
  private final String application;
  private final String separator;
  private final List<Integer> numbers = new ArrayList<>(IntStream.range(1, 250).boxed().toList());
  private final List<Supplier<byte[]>> tables = new ArrayList<>();

  RandomSchema(int seed) {
    random = new Random(31L * seed * 1_000_003);
    layout = Layout.values()[seed % Layout.values().length];
    order = pick(List.of(Order.values()));
    skewed = random.nextBoolean();
    inApplication = random.nextBoolean();
    noise = pick(List.of(0.0, 0.01, 0.04));
    application = word(3 + random.nextInt(5));
    separator = pick(List.of("/", ":", "|"));
    Collections.shuffle(numbers, random);
    int count = pick(List.of(1, 2, 3, 5, 8, 13, 25, 60, 120, 200));
    for (int i = 0; i < count; i++) {
      tables.add(table(i));
    }
    for (int i = 0; i < 3000 + 50 * count; i++) {
      int table = skewed ? skewed(count) : random.nextInt(count);
      accesses.add(
          random.nextDouble() < noise
              ? new Access(NOISE, noise())
              : new Access(table, tables.get(table).get()));
    }
    if (order != Order.MIXED) {
      accesses.sort(
          Comparator.comparingInt(
              access -> order == Order.NOISE_FIRST ? Math.min(access.table, 0) : -access.table));
    }
  }

  private Supplier<byte[]> table(int index) {
    String name = word(5 + random.nextInt(6));
    int number = numbers.get(index);
    String start = inApplication ? separator + application + separator : "";
    byte[] head = inApplication ? (application + "\u001e").getBytes(UTF_8) : new byte[0];
    List<Supplier<Object>> ids =
        IntStream.range(0, 1 + random.nextInt(2)).mapToObj(i -> id()).toList();
    Supplier<byte[]> binaryId = binaryId();
    Supplier<Tuple> tuple = () -> Tuple.fromStream(ids.stream().map(Supplier::get));
    Supplier<String> text =
        () -> ids.stream().map(id -> id.get().toString()).collect(Collectors.joining(separator));
    Tuple root = inApplication ? Tuple.from(application) : Tuple.from();
    return switch (layout) {
      case TEXT -> () -> (start + name + separator + text.get()).getBytes(UTF_8);
      case TEXT_STEMS -> () -> (start + name + "_" + ids.get(0).get()).getBytes(UTF_8);
      case TUPLE -> () -> root.add(name).addAll(tuple.get()).pack();
      case NUMBERED_TUPLE -> () -> root.add(number).addAll(tuple.get()).pack();
      case DIRECTORIES -> {
        byte[] prefix = Tuple.from(1000 + number).pack();
        directories.add(
            new Directory(
                io.fdblens.ingester.source.Bytes.of(prefix),
                inApplication ? ImmutableList.of(application, name) : ImmutableList.of(name),
                false));
        yield () -> tuple.get().pack(prefix);
      }
      case TAG_FIRST -> () -> Bytes.concat(head, new byte[] {(byte) number}, binaryId.get());
      case WIDE_TAG_FIRST ->
          () -> Bytes.concat(head, ByteBuffer.allocate(4).putInt(number).array(), binaryId.get());
      case WORD_THEN_BINARY ->
          () -> Bytes.concat((start + name + separator).getBytes(UTF_8), binaryId.get());
      case TAG_AFTER_ID -> {
        // Up to eight tables share a first letter, and with it the kind of id before their own.
        Supplier<byte[]> owner = index / 8 % 2 == 0 ? integer(8, true) : integer(8, false);
        boolean more = random.nextBoolean();
        yield () ->
            Bytes.concat(
                head,
                new byte[] {(byte) ('A' + index / 8)},
                owner.get(),
                new byte[] {(byte) ('a' + index % 8)},
                more ? binaryId.get() : new byte[0]);
      }
    };
  }

  private Supplier<Object> id() {
    int population = pick(List.of(2000, 100_000));
    return switch (random.nextInt(6)) {
      case 0 -> () -> random.nextInt(population);
      case 1 -> () -> skewed(population);
      case 2 -> () -> new UUID(random.nextLong(), random.nextLong());
      case 3 -> () -> word(8);
      case 4 -> () -> Long.toString(random.nextLong() >>> 1, 36);
      default -> () -> word(new Random(1_000_003L * skewed(population)), 7);
    };
  }

  private Supplier<byte[]> binaryId() {
    return switch (random.nextInt(4)) {
      case 0 -> integer(8, true);
      case 1 -> integer(8, false);
      case 2 -> integer(4, true);
      default -> () -> bytes(16);
    };
  }

  private Supplier<byte[]> integer(int width, boolean bigEndian) {
    boolean hot = random.nextBoolean();
    return () -> {
      int id = hot ? skewed(50_000) : random.nextInt(50_000);
      ByteBuffer buffer = ByteBuffer.allocate(width).order(bigEndian ? BIG_ENDIAN : LITTLE_ENDIAN);
      return (width == 8 ? buffer.putLong(id) : buffer.putInt(id)).array();
    };
  }

  /** Random bytes, and strays that look like the application's own keys. */
  private byte[] noise() {
    String start = inApplication ? separator + application + separator : "";
    return switch (random.nextInt(3)) {
      case 0 -> bytes(1 + random.nextInt(20));
      case 1 -> (start + word(7) + separator + 1).getBytes(UTF_8);
      default ->
          (inApplication ? Tuple.from(application) : Tuple.from()).add(word(7)).add(1).pack();
    };
  }

  /** By Zipf's law, nearly. */
  private int skewed(int size) {
    return (int) Math.pow(size + 1, random.nextDouble()) - 1;
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private String word(int length) {
    return word(random, length);
  }

  static String word(Random random, int length) {
    return random
        .ints(length, 'a', 'z' + 1)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public String toString() {
    return "%d tables, %s%s, %s%s, noise %s"
        .formatted(
            tables.size(),
            layout,
            inApplication ? " under one name" : "",
            order,
            skewed ? " and skewed" : "",
            noise);
  }
}
