package io.fdblens.ingester.blame;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.source.Bytes;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContentionTest {
  /** Each row has the range that was lost on, a key that the loser set, and a clear of its. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a counter             | n       | n\\x00     | n    | z    | ''      | UPDATE
          a record's keys       | r7\\x00 | r7\\xff    | r7a  | r7   | r7\\xff | UPDATE
          a deleted record      | r7\\x00 | r7\\xff    | z    | r7   | r7\\xff | UPDATE
          a booking's overlap   | room/10 | room/14    | room/12 | z | ''      | UPDATE
          a taken head          | q/      | q/17\\x00  | z    | q/17 | ''      | QUEUE
          a claim among ten     | q/      | q/27\\x00  | q/17 | z    | ''      | QUEUE
          a take after a scan   | q/      | q0         | z    | q/17 | ''      | QUEUE
          a stack's top         | q/17    | q0         | z    | q/17 | ''      | QUEUE
          a log's next entry    | log/17  | log0       | log/18 | z  | ''      | APPEND
          a lock that it checks | lock    | lock\\x00  | z    | z    | ''      | READ
          a range that it sums  | a/      | a0         | z    | z    | ''      | SCAN
          """)
  void followsFromWhatTheLoserWroteInTheRange(
      String story,
      String begin,
      String end,
      String set,
      String clear,
      String clearEnd,
      Contention kind) {
    assertThat(
            Contention.of(
                range(begin, end), List.of(range(set, "")), List.of(range(clear, clearEnd))))
        .as(story)
        .isEqualTo(kind);
  }

  private static ConflictRange range(String begin, String end) {
    return new ConflictRange(0, Bytes.parse(begin), Bytes.parse(end), Bytes.EMPTY);
  }
}
