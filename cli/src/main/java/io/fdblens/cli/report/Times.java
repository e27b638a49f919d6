package io.fdblens.cli.report;

import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Times and durations as people type them. */
public final class Times {
  public static final String FORMS =
      "2027-01-02T09:30:00Z, '2027-01-02 09:30' in UTC, Unix seconds, now, or 15m for that long ago";

  private static final Pattern SPAN =
      Pattern.compile("(?=.)(?:\\d{1,4}d)?(?:\\d{1,5}h)?(?:\\d{1,7}m)?(?:\\d{1,8}s)?");
  private static final DateTimeFormatter CALENDAR =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendPattern("['T'][' ']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[' '][XXX][XX][X]['UTC']")
          .optionalEnd()
          .parseDefaulting(HOUR_OF_DAY, 0)
          .parseDefaulting(MINUTE_OF_HOUR, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT)
          .withZone(ZoneOffset.UTC);

  private Times() {}

  /** A DateTime or DateTime64 in UTC, as ClickHouse writes it. */
  static Instant ofClickHouse(String text) {
    return CALENDAR.parse(text, Instant::from);
  }

  /** Whole seconds, within the years that ClickHouse's DateTime holds with room to spare. */
  public static final class Moment implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String typed) {
      Instant time;
      try {
        time = parse(typed.strip()).truncatedTo(ChronoUnit.SECONDS);
      } catch (DateTimeException e) {
        throw new TypeConversionException("'%s' is not a time; write %s".formatted(typed, FORMS));
      }
      if (time.isBefore(Instant.EPOCH) || time.isAfter(Instant.parse("2070-01-01T00:00:00Z"))) {
        throw new TypeConversionException("'%s' is not between 1970 and 2070".formatted(typed));
      }
      return time;
    }

    private static Instant parse(String text) {
      String ago = text.replaceFirst("^(?:now)?-", "");
      if (text.equals("now")) {
        return Instant.now();
      } else if (SPAN.matcher(ago).matches()) {
        return Instant.now().minus(new Span().convert(ago));
      } else if (text.matches("\\d{9,10}(?:\\.\\d+)?")) {
        return Instant.ofEpochSecond((long) Double.parseDouble(text));
      } else if (text.matches("\\d{13}")) {
        return Instant.ofEpochMilli(Long.parseLong(text));
      }
      return CALENDAR.parse(text, Instant::from);
    }
  }

  public static final class Span implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String typed) {
      String text = typed.strip();
      if (!SPAN.matcher(text).matches()) {
        throw new TypeConversionException(
            "'%s' is not a duration; write 90s, 10m, 1h30m or 7d".formatted(typed));
      }
      return Duration.parse(text.replaceFirst("^(\\d+d)?", "P$1T").replaceFirst("T$", ""));
    }
  }
}
