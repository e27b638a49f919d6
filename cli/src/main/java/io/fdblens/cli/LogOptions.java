package io.fdblens.cli;

import picocli.CommandLine.Option;

/** The log's format, as a mixin. */
final class LogOptions {
  enum Format {
    TEXT,
    JSON
  }

  @Option(names = "--log-format", paramLabel = "text|json", description = "Default: text.")
  void format(Format format) {
    Logging.useJson(format == Format.JSON);
  }
}
