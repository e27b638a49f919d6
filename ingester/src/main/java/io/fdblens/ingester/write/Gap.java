package io.fdblens.ingester.write;

/** A row of {@code history_gaps}. Times are Unix seconds. */
public record Gap(
    double fromTime,
    double toTime,
    String reason,
    long records,
    boolean counted,
    long fromVersion,
    long toVersion,
    String detail) {}
