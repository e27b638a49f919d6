package io.fdblens.core.spec;

/** One thing wrong with a document, at a path such as {@code spec.prefixes[2].name}. */
public record Violation(String path, String message) {
  @Override
  public String toString() {
    return path.isEmpty() ? message : path + ": " + message;
  }
}
