package io.fdblens.ingester.assemble;

import java.util.Locale;

/** Records that were flushed between two versions and cannot be stored. */
public record Loss(Reason reason, long fromVersion, long toVersion, long records, String detail) {
  public static Loss undecodable(ProfileRecord record, String detail) {
    return new Loss(Reason.UNDECODABLE, record.version(), record.version(), 1, detail);
  }

  /** Why records were lost. For the last three reasons their number is exact. */
  public enum Reason {
    TRIMMED,
    REPLACED,
    /** ClickHouse had them and lost them, and the buffer no longer has them. */
    RESTORED,
    INCOMPLETE,
    UNDECODABLE,
    /** A proxy in front of ClickHouse refuses a request with this one record. */
    OVERSIZED;

    public boolean counted() {
      return compareTo(INCOMPLETE) >= 0;
    }

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
