package io.fdblens.ingester.blame;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.row.AttemptRow.Outcome;
import io.fdblens.ingester.row.AttemptRow.Totals;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A batch's conflicts may take several inserts, and the ingester may restart between them. */
class BlameInPiecesTest {
  private static final Blame.Mark END = new Blame.Mark(1, "database", 50_000_000);

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 64, 199})
  void givesTheSameResultsAsAllAtOnce(int piece) {
    Random random = new Random(piece);
    List<AttemptRow> rows =
        new ArrayList<>(IntStream.range(0, 400).mapToObj(i -> attempt(i, random)).toList());
    List<String> whole = describe(holding(rows, Blame.Progress.NONE).blameDue(END, true, 1000));

    List<String> pieces = new ArrayList<>();
    for (Blame.Progress progress = Blame.Progress.NONE; progress.through() == 0; ) {
      // Rows are read back in another order than they arrived in.
      Collections.shuffle(rows, random);
      Blame restarted = holding(rows, progress);
      pieces.addAll(describe(restarted.blameDue(END, true, piece)));
      progress = restarted.progress();
    }

    assertThat(whole).hasSize(200).anyMatch(one -> one.endsWith("inferred"));
    assertThat(whole).anyMatch(one -> !one.endsWith("inferred"));
    assertThat(pieces).containsExactlyInAnyOrderElementsOf(whole);
  }

  private static Blame holding(List<AttemptRow> rows, Blame.Progress progress) {
    Blame blame = new Blame(progress);
    rows.forEach(blame::add);
    blame.endBatch(END);
    return blame;
  }

  private static List<String> describe(List<BlamedConflict> conflicts) {
    return conflicts.stream()
        .map(
            one ->
                "%s %s %s"
                    .formatted(
                        one.loser().id,
                        one.range().key(),
                        one.winner() == null ? "inferred" : one.winner().id))
        .toList();
  }

  /** Every second one loses. Each lasts a second, within 40 s. */
  private static AttemptRow attempt(int number, Random random) {
    long start = 1L + random.nextInt(40_000_000);
    boolean loses = number % 2 == 0;
    return new AttemptRow(
        Bytes.parse("attempt-" + number),
        Bytes.EMPTY,
        Dimensions.NONE,
        0,
        start,
        false,
        false,
        loses
            ? new Outcome(false, Event.NOT_COMMITTED, start, 0)
            : new Outcome(true, 0, start, start + 1_000_000),
        new Totals(1_000_000, 0, 3, 3, 0, 0, 0, 0),
        List.of(),
        List.of(),
        List.of(key(random), key(random), key(random)),
        List.of(key(random)));
  }

  private static ConflictRange key(Random random) {
    return new ConflictRange(0, Bytes.parse("key" + random.nextInt(20)), Bytes.EMPTY, Bytes.EMPTY);
  }
}
