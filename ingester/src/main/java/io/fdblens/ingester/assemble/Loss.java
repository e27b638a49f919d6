package io.fdblens.ingester.assemble;

import java.util.Locale;

/** Records that were flushed between two versions and cannot be stored. */
public record Loss(Reason reason, long fromVersion, long toVersion, long records, String detail) {
  public static Loss undecodable(ProfileRecord record, String detail) {
    return new Loss(Reason.UNDECODABLE, record.version(), record.version(), 1, detail);
  }

  /** Only the last two can be counted. */
  public enum Reason {
    TRIMMED,
    REPLACED,
    INCOMPLETE,
    UNDECODABLE;

    public boolean counted() {
      return this == INCOMPLETE || this == UNDECODABLE;
    }

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
