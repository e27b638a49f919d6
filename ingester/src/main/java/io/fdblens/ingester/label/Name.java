package io.fdblens.ingester.label;

/** A row of the names table: what an id is called now, and how it was first defined. */
public record Name(
    String kind,
    int id,
    String name,
    String prefix,
    String directory,
    int directoryLength,
    String definition) {
  static final String PATTERN = "pattern";
  static final String LABEL = "label";
  static final String SHAPE = "shape";

  /** Rows refer to labels and shapes, so a pattern needs no name of its own. */
  static Name pattern(int id, String definition) {
    return new Name(PATTERN, id, "", "", "", 0, definition);
  }

  static Name shape(int id, String description, String definition) {
    return new Name(SHAPE, id, description, "", "", 0, definition);
  }
}
