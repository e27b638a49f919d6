package io.fdblens.cli.filter;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes text so that a POSIX shell passes it on unchanged, as one argument. */
public final class ShellWords {
  private ShellWords() {}

  public static String quoted(String text) {
    return text.matches("[\\w/.:,@+-][\\w/.:,@+=-]*")
        ? text
        : "'" + text.replace("'", "'\\''") + "'";
  }

  /** A value that starts with a dash is joined to its flag, so that it is not taken for one. */
  public static String option(String flag, String value) {
    return flag + (value.startsWith("-") ? "=" : " ") + quoted(value);
  }

  static String listed(List<String> texts) {
    return texts.stream().map(ShellWords::quoted).collect(joining("  "));
  }
}
