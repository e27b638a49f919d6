package io.fdblens.ingester.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.ingester.pattern.KeyReader.Look;
import io.fdblens.ingester.source.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One access to a key, kept to learn from. A round of learning moves it down the tree. */
public final class Sample {
  private static final int MAX_BYTES = 256;
  private static final Token NONE = Token.scope("");

  /** How much of a key the bytes are. Only a whole key shows how long its table's keys are. */
  public enum Extent {
    WHOLE_KEY,
    /** The start of all the keys in a range. */
    PREFIX,
    /** One end of a range, where a last zero byte may only mean "after". */
    BOUND
  }

  /** The directory's path, then the key. */
  final byte[] bytes;

  final int attempt;
  final int tenant;
  final Extent extent;
  private final int pathEnd;
  private final Supplier<Node> origin;

  Node root;

  /** Whether no earlier sample in this round has the same key. */
  boolean distinct;

  /** Where the next part starts, and what it is. */
  int at;

  Token name = NONE;
  Token token = NONE;
  Look look = Look.ID;
  int next;

  /**
   * Copies the key.
   *
   * @param origin gives the node at which the path starts, which may be forgotten and made again
   * @param attempt tells the attempts apart
   * @param tenant tells the tenants apart, and is 0 outside them
   */
  public Sample(
      Supplier<Node> origin, Bytes path, Bytes key, Extent extent, int attempt, int tenant) {
    int length = Math.min(key.length(), MAX_BYTES);
    this.bytes = Arrays.copyOf(path.toArray(), path.length() + length);
    System.arraycopy(key.array(), key.offset(), bytes, path.length(), length);
    this.origin = origin;
    this.root = origin.get();
    this.pathEnd = path.length();
    this.extent = extent;
    this.attempt = attempt;
    this.tenant = tenant;
  }

  /** A directory's path, with a zero byte after each name. */
  public static Bytes path(List<String> names) {
    StringBuilder path = new StringBuilder();
    names.forEach(name -> path.append(name.replace('\0', '\1')).append('\0'));
    return Bytes.of(path.toString().getBytes(UTF_8));
  }

  void rewind() {
    root = origin.get();
    at = 0;
  }

  void start(KeyReader reader) {
    reader.start(bytes, pathEnd, bytes.length, isBound());
  }

  /** Reads the part at {@link #at}. */
  void read(KeyReader reader, Token before) {
    start(reader);
    reader.read(at, before.kind().inTuple());
    take(reader);
  }

  /** The same, whatever the part looks like. */
  void readAsBinary(KeyReader reader) {
    start(reader);
    reader.binary(at);
    take(reader);
  }

  private void take(KeyReader reader) {
    name = reader.name();
    token = reader.look == Look.WORD ? name : reader.token();
    look = reader.look;
    next = reader.next;
  }

  /** A copy that is at the part after this one, if there is any. */
  Optional<Sample> following(KeyReader reader) {
    start(reader);
    if (reader.endsAt(next)) {
      return Optional.empty();
    }
    Bytes all = Bytes.of(bytes);
    Sample copy =
        new Sample(origin, all.slice(0, pathEnd), all.from(pathEnd), extent, attempt, tenant);
    copy.distinct = distinct;
    copy.at = next;
    copy.read(reader, name);
    return Optional.of(copy);
  }

  /** A hash of the kinds of the parts after the next one. */
  int layout(KeyReader reader) {
    start(reader);
    int layout = 0;
    boolean afterElement = name.kind().inTuple();
    for (int part = next; !reader.endsAt(part); part = reader.next) {
      reader.read(part, afterElement);
      afterElement = reader.kind.inTuple();
      layout = 31 * layout + reader.type();
    }
    return layout;
  }

  boolean isBound() {
    return extent == Extent.BOUND;
  }

  boolean isWholeKey() {
    return extent == Extent.WHOLE_KEY;
  }

  boolean inPath() {
    return at < pathEnd;
  }

  int left() {
    return bytes.length - at;
  }

  int byteAt(int offset) {
    return bytes[at + offset] & 0xff;
  }

  Bytes ahead(int length) {
    return new Bytes(bytes, at, length);
  }
}
