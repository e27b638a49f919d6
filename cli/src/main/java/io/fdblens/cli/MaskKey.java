package io.fdblens.cli;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.util.UUID;

/** The secret of the hashes that stand for masked ids. It comes from the environment. */
final class MaskKey {
  private static final String VARIABLE = "FDBLENS_MASK_KEY";
  private static final int SHORTEST = 16;

  private MaskKey() {}

  /** For stored history, where an id must have the same hash in every run. */
  static String required() {
    String key = System.getenv().getOrDefault(VARIABLE, "").strip();
    if (key.length() < SHORTEST) {
      throw new Problem(
          BadInput.MASK_KEY,
          "a masked prefix needs a secret of %d or more characters in %s, the same in every run"
              .formatted(SHORTEST, VARIABLE));
    }
    return key;
  }

  static String orRandom() {
    return System.getenv(VARIABLE) == null ? UUID.randomUUID().toString() : required();
  }
}
