package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as people read them. */
final class Cells {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Cells() {}

  /** An estimate is null where the sample rate is unknown, and shows as a dash. */
  static String of(JsonNode row, DisplayColumn column) {
    JsonNode cell = row.get(column.name());
    if (cell.isNull()) {
      return "-";
    }
    double value = cell.asDouble();
    return switch (column.unit()) {
      case "" -> printable(cell.asText());
      case "locale" -> whole(value);
      case "percentunit" -> percent(value);
      case "s" -> seconds(value);
      case "decbytes" -> bytes(value);
      case "Bps" -> bytes(value) + "/s";
      default -> rounded(value);
    };
  }

  /** The column of this name in columns.yaml. */
  static String of(JsonNode row, String column) {
    return of(row, DisplayColumn.selectedBy(column, Map.of()));
  }

  /** What rounds to zero has no sign. */
  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", Math.abs(share) < 0.0005 ? 0 : 100 * share);
  }

  private static String seconds(double value) {
    return value < 0.9995 ? rounded(value * 1e3) + " ms" : rounded(value) + " s";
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
    if (value >= 1e3) {
      return rounded(value / 1e3) + " kB";
    }
    return (value == Math.rint(value) ? whole(value) : rounded(value)) + " B";
  }

  private static String rounded(double value) {
    if (Math.abs(value) >= 100 || value == 0) {
      return whole(value);
    }
    return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }

  private static String whole(double value) {
    return String.format(Locale.ROOT, "%,.0f", value == 0 ? 0 : value);
  }
}
