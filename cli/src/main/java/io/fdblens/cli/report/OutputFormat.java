package io.fdblens.cli.report;

/** How a command writes its answer. */
public enum OutputFormat {
  TEXT,
  JSON,
  HTML
}
