package io.fdblens.sandbox.grafana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.testing.RecordBuilder;
import java.util.List;
import org.junit.jupiter.api.Test;

class AttemptTest {
  /** By releases.truth.json, some checkouts sleep for 0.6 s from 18:02:30 on. */
  @Test
  void threePrintedCommandsLeadToTheIdleCheckout() {
    Run report = Run.on(Histories.recorded("releases"), "report");
    assertThat(report.commands().get(0)).endsWith("--name checkout");

    Run narrowed = Run.pasted(report.commands().get(0));
    assertThat(narrowed.output())
        .containsPattern(
            "18:02:20 .* [1-9]\\d\\.\\d ms  \\w{16}\n.*18:02:30 .* (59|6[012])\\d ms  \\w{16}\n")
        .containsPattern("Slowest attempts\n.*\n +6\\d\\d ms .* checkout\n")
        .doesNotContain("viewProfile");

    List<String> next = narrowed.commands();
    assertThat(Run.pasted(next.get(next.size() - 1)).output())
        .containsPattern(
            "checkout committed after 6\\d\\d ms, and sat idle in the client for 6\\d\\d ms")
        .containsPattern("(?s)get +shop/users.* 60\\d ms  \\| ?░{28,30} ?\\| +-  idle\n.*commit\n")
        .containsPattern("set +shop/orders \\(\\d+, ");
  }

  @Test
  void aLoserLeadsToItsWinner() {
    String id =
        Histories.query(
                "SELECT min(transaction_id) AS id FROM transactions WHERE cluster = 'tour' AND debug_id = 'range-conflict-loser'")
            .get(0)
            .get("id")
            .asText();
    Run loser = Run.on("tour", "attempt " + id + ".");
    assertThat(loser.output())
        .contains("range-conflict-loser failed with 1020 not_committed")
        .containsPattern("Lost on +/queue/ .. all within\n");
    assertThat(Run.pasted(loser.commands().get(0)).output())
        .contains("range-conflict-winner committed")
        .containsPattern("set +/queue/");
  }

  @Test
  void anAttemptIsFoundDaysBackAndKeepsItsLongestSteps() {
    Histories.invent(
        "days",
        capture -> {
          capture.settings(1, 0.01, 100_000_000);
          RecordBuilder early = capture.attempt(1_000_000).debugId("early");
          for (int i = 0; i < 300; i++) {
            early.pause(i == 250 ? 0.5 : 0).get("/app/" + i);
          }
          capture.flush(3_000_000, List.of(early.set("/app/a").set("/app/b").commit(1_900_000)));
          long later = 3 * 86_400_000_000L;
          capture.flush(later + 1_000_000, List.of(capture.attempt(later).get("/app/1")));
        });
    String id =
        Histories.query(
                "SELECT transaction_id FROM transactions WHERE cluster = 'days' AND debug_id = 'early'")
            .get(0)
            .get("transaction_id")
            .asText();
    JsonNode attempt = Run.on("days", "attempt --rows 2 --format json " + id).json();
    assertThat(attempt.get("reads").asInt()).isEqualTo(300);
    assertThat(attempt.get("steps").findValuesAsText("operation"))
        .containsExactly("idle", "commit");
    assertThat(attempt.at("/steps/0/took").asDouble()).isCloseTo(0.5, within(0.001));
    assertThat(attempt.get("writes").findValuesAsText("key_text"))
        .containsExactly("/app/a", "/app/b");

    Run missing = Run.on("days", "attempt 0123456789abcdef");
    assertThat(missing.exit()).isEqualTo(1);
    assertThat(missing.error()).hasLineCount(1).contains("has no attempt 0123456789abcdef");
  }

  @Test
  void aLockShowsTheConflictRangeThatItWrites() {
    String id =
        Histories.query(
                "SELECT min(winner_id) AS id FROM conflicts WHERE cluster = '%s' AND NOT inferred"
                    .formatted(Histories.recorded("lock")))
            .get(0)
            .get("id")
            .asText();
    assertThat(Run.on("lock", "attempt " + id).output())
        .containsPattern("Writes\n.*\n.*write_conflict +\\(\"locks\", \"schema\"\\)");
  }
}
