package io.fdblens.cli.report;

import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.TypeConversionException;

class TimesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-02T09:30:00Z",
        "2027-01-02t09:30:00.250z",
        " 2027-01-02 09:30 ",
        "2027-01-02 09:30:00 UTC",
        "2027-01-02T10:30:00+01:00",
        "2027-01-02 04:30:00 -0500",
        "2027-01-02 11:30+02",
        "1798882200",
        "1798882200.7",
        "1798882200000"
      })
  void oneMomentCanBeWrittenInManyWays(String typed) {
    assertThat(new Times.Moment().convert(typed)).isEqualTo("2027-01-02T09:30:00Z");
  }

  @ParameterizedTest
  @CsvSource({"now, 0", "90s, 90", "-15m, 900", "now-1h30m, 5400", "7d, 604800", "1d12h, 129600"})
  void aDurationIsThatLongAgo(String typed, long seconds) {
    assertThat(new Times.Moment().convert(typed))
        .isCloseTo(Instant.now().minusSeconds(seconds), within(60, SECONDS));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-",
        "15",
        "09:30",
        "2027-02-30",
        "1969-12-31",
        "9999999999",
        "99999999999999999999d"
      })
  void anythingElseIsRefused(String typed) {
    assertThatThrownBy(() -> new Times.Moment().convert(typed))
        .isInstanceOf(TypeConversionException.class);
  }
}
