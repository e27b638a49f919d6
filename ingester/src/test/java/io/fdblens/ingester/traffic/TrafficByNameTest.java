package io.fdblens.ingester.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.label.StoredName;
import io.fdblens.ingester.traffic.Estimates.Total;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TrafficByNameTest {
  private final TrafficByName traffic = new TrafficByName();

  @Test
  void namesAreBoundedAndTotalsStillAddUp() {
    add(0, 5, 0);
    for (int id = 1; id <= 1000; id++) {
      add(id, 100, 0);
    }

    Map<String, Estimates> shown = traffic.snapshot();
    assertThat(shown).hasSize(32).containsKeys("(none)", "(other)", "kind-30");
    assertThat(shown.values().stream().mapToDouble(sums -> sums.get(Total.SAMPLES)).sum())
        .isEqualTo(100_005);
  }

  @Test
  void aNameNeedsSomeTrafficAndIdleOnesMakeRoom() {
    for (int id = 1; id <= 30; id++) {
      add(id, 100, 0);
    }
    add(1, 1, 1800);
    add(31, 19, 4000);
    assertThat(traffic.snapshot()).containsOnlyKeys("kind-1", "(other)");

    add(31, 1, 4002);
    assertThat(traffic.snapshot()).containsOnlyKeys("kind-1", "kind-31", "(other)");
  }

  private void add(int id, int samples, long second) {
    Estimates estimates = new Estimates();
    estimates.add(Total.SAMPLES, samples);
    StoredName name =
        new StoredName(StoredName.TRANSACTION, id, "kind-" + id, "", "", 0, "", 0, 0, "");
    traffic.add(Map.of(id, estimates), List.of(name), Instant.ofEpochSecond(second));
  }
}
