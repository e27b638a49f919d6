package io.fdblens.ingester.label;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.pattern.Pattern;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A kind of attempt, such as "get /users/?; set /orders/?". It is a set of touches, each of which
 * is one action on one pattern.
 */
final class Shape extends NamedEntry {
  static final int GET = 0;
  static final int GET_RANGE = 1;

  /** Conflict ranges count only in a commit with no mutations, where they are all that it does. */
  static final int READ_CONFLICT = 1000;

  static final int WRITE_CONFLICT = 1001;

  private static final int CLEAR_RANGE = 2;
  private static final int FIRST_MUTATION = 3;
  private static final int MAX_DESCRIPTION = 1000;

  /** The definition of the one shape that stands for all that are past a limit. */
  static final String OTHER = "other";

  /** Stored definitions use the numbers of the actions. */
  record Touch(int action, Pattern pattern) {
    long code() {
      return code(action, pattern.current());
    }

    static long code(int action, Pattern pattern) {
      return (long) action << 32 | pattern.id();
    }
  }

  List<Touch> touches;
  final boolean isOther;

  Shape(int id, List<Touch> touches, boolean isOther) {
    super(id);
    this.touches = touches;
    this.isOther = isOther;
  }

  static int action(Mutation mutation) {
    return mutation.end().isEmpty() ? FIRST_MUTATION + mutation.type().code() : CLEAR_RANGE;
  }

  @Override
  StoredName name() {
    if (isOther) {
      return StoredName.of(StoredName.SHAPE, id, "(other)", OTHER);
    }
    String definition =
        touches.stream()
            .map(touch -> touch.action + ":" + touch.pattern.current().id())
            .distinct()
            .sorted()
            .collect(joining(" "));
    return StoredName.of(
        StoredName.SHAPE, id, touches.isEmpty() ? "(no keys)" : describe(), definition);
  }

  @Override
  List<Pattern> patterns() {
    return touches.stream().map(Touch::pattern).toList();
  }

  private String describe() {
    SortedMap<Integer, SortedSet<String>> byAction = new TreeMap<>();
    touches.forEach(
        touch ->
            byAction
                .computeIfAbsent(touch.action, action -> new TreeSet<>())
                .add(touch.pattern.name()));
    String text =
        byAction.entrySet().stream()
            .map(entry -> verb(entry.getKey()) + " " + String.join(", ", entry.getValue()))
            .collect(joining("; "));
    // Views tell shapes apart by their text, so a text that is cut ends with a hash of the whole.
    return text.length() <= MAX_DESCRIPTION
        ? text
        : "%s... #%016x"
            .formatted(
                text.substring(0, MAX_DESCRIPTION),
                Hashing.farmHashFingerprint64().hashString(text, UTF_8).asLong());
  }

  private static String verb(int action) {
    return switch (action) {
      case GET -> "get";
      case GET_RANGE -> "get_range";
      case CLEAR_RANGE -> "clear_range";
      case READ_CONFLICT -> "read_conflict";
      case WRITE_CONFLICT -> "write_conflict";
      default -> MutationType.of(action - FIRST_MUTATION).label();
    };
  }
}
