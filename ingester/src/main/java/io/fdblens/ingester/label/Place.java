package io.fdblens.ingester.label;

/**
 * A prefix's label, and the directory that readers need to show its keys.
 *
 * @param directory a path, or empty
 * @param directoryLength how many bytes of a key the path stands for
 */
record Place(String prefix, String directory, int directoryLength) {
  static Place named(String prefix) {
    return new Place(prefix, "", 0);
  }
}
