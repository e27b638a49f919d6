package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as people read them. */
final class Cells {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Cells() {}

  /** An estimate is null where the sample rate is unknown, and shows as a dash. */
  static String of(JsonNode row, Column column) {
    JsonNode cell = row.get(column.name());
    if (cell.isNull()) {
      return "-";
    }
    double value = cell.asDouble();
    return switch (column.unit()) {
      case "" -> printable(cell.asText());
      case "locale" -> whole(value);
      case "percentunit" -> String.format(Locale.ROOT, "%.1f%%", 100 * value);
      case "s" -> value < 0.9995 ? rounded(value * 1e3) + " ms" : rounded(value) + " s";
      case "decbytes" -> bytes(value);
      case "Bps" -> bytes(value) + "/s";
      default -> rounded(value);
    };
  }

  static String time(Instant time) {
    return TIME.format(time);
  }

  /** Names come from applications, and must not steer a terminal or reorder a line. */
  static String printable(String text) {
    return INVISIBLE
        .matcher(text)
        .replaceAll(
            found -> Matcher.quoteReplacement("\\u%04x".formatted(found.group().codePointAt(0))));
  }

  private static String bytes(double value) {
    if (value >= 1e6) {
      return rounded(value / 1e6) + " MB";
    }
    return value >= 1e3 ? rounded(value / 1e3) + " kB" : rounded(value) + " B";
  }

  private static String rounded(double value) {
    if (Math.abs(value) >= 100 || value == 0) {
      return whole(value);
    }
    return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }

  private static String whole(double value) {
    return String.format(Locale.ROOT, "%,.0f", value);
  }
}
