package io.fdblens.operator.status;

import static io.fdblens.operator.Samples.CREATED;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.operator.Samples;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.objects.Workloads;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RivalryTest {
  private static Workloads seeing(String name, String connection, String databaseId, Claim before) {
    Workloads workloads = Samples.workloads(name, connection, "");
    workloads.resource().setStatus(new AnalyzerStatus(1, List.of(), null, null, before, null));
    Claim claim = Rivalry.claim(workloads, Samples.heartbeat("p", "h", 0, databaseId, 0, 0));
    workloads.resource().setStatus(new AnalyzerStatus(1, List.of(), null, null, claim, null));
    return workloads;
  }

  private static Claim claim(Workloads workloads) {
    return workloads.resource().reported().claim();
  }

  private static String judge(Workloads one, Workloads other, int seconds) {
    return Rivalry.judge(
            one.resource(),
            claim(one),
            List.of(one.resource(), other.resource()),
            CREATED.plusSeconds(seconds))
        .map(Verdict::reason)
        .orElse("Free");
  }

  @ParameterizedTest
  @CsvSource({
    "'', db:1@a:1,    '', 0,   DuplicateDatabase",
    "X,  other:2@b:1, X,  0,   DuplicateDatabase",
    "X,  db:2@b:1,    Y,  0,   Free",
    "X,  db:2@b:1,    '', 600, Identifying",
    "'', db:2@b:1,    Y,  0,   Identifying",
    "'', db:2@b:1,    Y,  600, Free",
    "'', other:2@b:1, '', 0,   Free"
  })
  void theYoungerYieldsAndTheOlderNever(
      String olderId, String connection, String id, int seconds, String outcome) {
    Workloads older = seeing("a", "db:1@a:1", olderId, null);
    Workloads younger = seeing("b", connection, id, null);
    assertThat(judge(younger, older, seconds)).isEqualTo(outcome);
    assertThat(judge(older, younger, seconds)).isEqualTo("Free");
  }

  @Test
  void aClaimOutlastsAChangeOfCoordinators() {
    Workloads older = seeing("a", "db:9@new:1", "", claim(seeing("a", "db:1@a:1", "X", null)));
    assertThat(judge(seeing("b", "db:1@alias:1", "X", null), older, 600))
        .isEqualTo("DuplicateDatabase");
  }

  @Test
  void aLoserThatIsPointedElsewhereGetsAnotherLook() {
    Workloads younger =
        seeing("b", "other:1@b:1", "", claim(seeing("b", "db:1@alias:1", "X", null)));
    assertThat(judge(younger, seeing("a", "db:1@a:1", "X", null), 600)).isEqualTo("Free");
  }
}
