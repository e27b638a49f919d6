package io.fdblens.sandbox.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.grafana.GrafanaQuery;
import io.fdblens.sandbox.traffic.Traffic;
import io.fdblens.sandbox.traffic.Workload;
import io.fdblens.testing.Rows;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks that the benchmarks compare like with like. */
class FairnessTest {
  private static final long RELEASE_2_EVENTS = 74_253;

  @TempDir Path directory;

  @Test
  void generatedTrafficCompressesLikeRecordedTraffic() {
    Servers.assume(LocalClickHouse.class);
    IngestResult recorded =
        IngestResult.plain(List.of(new Input(Rows.recorded("release-2"), Workload.SHOP)));
    Input alike =
        new InputCache(new ScratchDirectory(directory))
            .input(Traffic.of(Workload.SHOP, RELEASE_2_EVENTS));
    IngestResult generated = IngestResult.plain(List.of(alike));

    assertThat(recorded.events()).isEqualTo(RELEASE_2_EVENTS);
    assertThat(recorded.tables()).hasSize(3);
    recorded
        .tables()
        .forEach(
            (table, bytes) ->
                assertThat(generated.tables().get(table))
                    .as(table)
                    .isCloseTo(bytes, withinPercentage(6)));
  }

  @ParameterizedTest
  @EnumSource
  void theSeedAloneDecidesACapture(Workload workload) {
    Traffic traffic = Traffic.of(workload, workload == Workload.LARGE ? 2 : 500);
    traffic.write(directory.resolve("first"));
    traffic.write(directory.resolve("again"));
    traffic.withSeed(2).write(directory.resolve("other"));

    assertThat(directory.resolve("again")).hasSameBinaryContentAs(directory.resolve("first"));
    assertThat(Rows.read(directory.resolve("other")).stream().filter(Rows::inBuffer).map(Rows::id))
        .isNotEmpty()
        .doesNotContainAnyElementsOf(
            Rows.read(directory.resolve("first")).stream()
                .filter(Rows::inBuffer)
                .map(Rows::id)
                .toList());
  }

  @Test
  void eachQuestionOfThePlainLayoutIsAPanel() {
    assertThat(GrafanaQuery.all().stream().map(GrafanaQuery::title))
        .containsAll(PlainLayout.questions().keySet());
  }
}
