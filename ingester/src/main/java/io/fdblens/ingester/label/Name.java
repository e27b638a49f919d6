package io.fdblens.ingester.label;

/**
 * A row of the names table: what an id is called now.
 *
 * @param directory the text that stands for the first bytes of a label's keys
 * @param directoryLength how many bytes it stands for
 * @param suggestion a configured prefix that would match, or empty
 * @param usedAt Unix seconds of its last use
 * @param idleSeconds how long before it was stored that was
 * @param definition what a labeler needs to use the id again
 */
public record Name(
    String kind,
    int id,
    String name,
    String prefix,
    String directory,
    int directoryLength,
    String suggestion,
    long usedAt,
    long idleSeconds,
    String definition) {
  public static final String LABEL = "label";
  public static final String SHAPE = "shape";
  public static final String TRANSACTION = "name";
  static final String PATTERN = "pattern";

  /** An entry of the configuration, and whether it has matched a key. */
  static final String CONFIGURED = "configured";

  /** The next id to give. */
  static final String COUNTER = "counter";

  /** Starts the definitions of this release. Those of schema 1 are left as they are. */
  private static final String FORMAT = "v2 ";

  /** A stored name lacks the fields that were added after it was written. */
  public Name {
    suggestion = suggestion == null ? "" : suggestion;
  }

  static Name of(String kind, int id, String name, String definition) {
    return new Name(kind, id, name, "", "", 0, "", 0, 0, defined(definition));
  }

  Name withUse(long at, long idle) {
    return new Name(
        kind, id, name, prefix, directory, directoryLength, suggestion, at, idle, definition);
  }

  static String defined(String definition) {
    return FORMAT + definition;
  }

  boolean canRestore(String wantedKind) {
    return kind.equals(wantedKind) && definition.startsWith(FORMAT);
  }

  /** The definition, without its format. */
  String body() {
    return definition.substring(FORMAT.length());
  }

  /** About what it takes as JSON. */
  int bytes() {
    return 160 + name.length() + prefix.length() + directory.length() + definition.length();
  }
}
