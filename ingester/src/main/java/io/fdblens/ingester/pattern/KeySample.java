package io.fdblens.ingester.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.ingester.pattern.KeyReader.Look;
import io.fdblens.ingester.source.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One access to a key, kept to learn from. During a round it is also a cursor, which moves through
 * the key part by part as the learner goes down the tree.
 */
public final class KeySample {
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

  /** Where the current part starts. */
  int at;

  /** The current part as a name, such as user_17. */
  Token name = NONE;

  /** The same part as it looks at first sight, such as user_? for user_17. */
  Token token = NONE;

  Look look = Look.ID;

  /** Where the part after it starts. */
  int next;

  /**
   * Copies the key.
   *
   * @param origin finds the node to start from. It is asked in each round, since a full tree may
   *     drop that node
   * @param attempt tells the attempts apart
   * @param tenant tells the tenants apart, and is 0 outside them
   */
  public KeySample(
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

  /** Reads all the rest as binary, whatever it looks like. */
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
  Optional<KeySample> following(KeyReader reader) {
    start(reader);
    if (reader.endsAt(next)) {
      return Optional.empty();
    }
    Bytes all = Bytes.of(bytes);
    KeySample copy =
        new KeySample(origin, all.slice(0, pathEnd), all.from(pathEnd), extent, attempt, tenant);
    copy.distinct = distinct;
    copy.at = next;
    copy.read(reader, name);
    return Optional.of(copy);
  }

  /**
   * A hash of the types of the remaining parts. It is the same for keys that go on in the same way,
   * such as an integer and then a UUID.
   */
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

  /** Whether only the start of a long key was kept. */
  boolean isCut() {
    return bytes.length - pathEnd == MAX_BYTES;
  }

  boolean inPath() {
    return at < pathEnd;
  }

  /** How many bytes remain, from the current part on. */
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
