package io.fdblens.ingester.label;

/**
 * What the id of a label, a shape or a transaction name is called now. It is stored as JSON in
 * {@code summaries}.
 *
 * @param directory what is printed in place of the first bytes of a label's keys
 * @param directoryLength how many bytes those are
 * @param suggestion a prefix to configure that would match the label's keys, or empty
 * @param usedAt when a row last used the id, in Unix seconds
 * @param idleSeconds the time from then until this was stored
 * @param definition what a labeler needs to use the id again after a restart
 */
public record StoredName(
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
  public StoredName {
    suggestion = suggestion == null ? "" : suggestion;
  }

  static StoredName of(String kind, int id, String name, String definition) {
    return new StoredName(kind, id, name, "", "", 0, "", 0, 0, defined(definition));
  }

  StoredName withUse(long at, long idle) {
    return new StoredName(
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
