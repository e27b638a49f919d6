package io.fdblens.cli.report;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The time that a report is about.
 *
 * @param at the time of the release, in a comparison
 * @param implied whether another command on the same history would choose it unasked
 */
public record ReportWindow(Instant since, Instant until, @Nullable Instant at, boolean implied) {}
