package io.fdblens.ingester.decode;

import java.util.Arrays;
import java.util.Locale;

/** The codes are the schema's. They are FoundationDB's too, which has two each for AND and MIN. */
public enum MutationType {
  SET(0),
  CLEAR(1),
  ADD(2),
  AND(6),
  OR(7),
  XOR(8),
  APPEND_IF_FITS(9),
  MAX(12),
  MIN(13),
  SET_VERSIONSTAMPED_KEY(14),
  SET_VERSIONSTAMPED_VALUE(15),
  BYTE_MIN(16),
  BYTE_MAX(17),
  COMPARE_AND_CLEAR(20),
  /** Internal to the servers, or newer than this build. */
  OTHER(63);

  private static final MutationType[] BY_CODE = new MutationType[64];

  static {
    Arrays.fill(BY_CODE, OTHER);
    for (MutationType type : values()) {
      BY_CODE[type.code] = type;
    }
    BY_CODE[18] = MIN;
    BY_CODE[19] = AND;
  }

  private final int code;

  MutationType(int code) {
    this.code = code;
  }

  public static MutationType of(int code) {
    return BY_CODE[code];
  }

  public int code() {
    return code;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
