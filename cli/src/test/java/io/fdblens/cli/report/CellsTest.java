package io.fdblens.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellsTest {
  @ParameterizedTest
  @CsvSource({
    "impact, -0.0004, 0.0%",
    "impact, -0.0, 0.0%",
    "impact, -0.0006, -0.1%",
    "sigmas, -0.0, 0",
    "bytes, 35, 35 B",
    "byte_rate, 0.64, 0.64 B/s",
    "duration, 0.6071, 607 ms"
  })
  void numbersAreRoundedAndZeroHasNoSign(String column, double value, String text) {
    assertThat(Cells.of(ReportFiles.JSON.createObjectNode().put(column, value), column))
        .isEqualTo(text);
  }
}
