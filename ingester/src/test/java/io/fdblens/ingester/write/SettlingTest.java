package io.fdblens.ingester.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SettlingTest {
  private static final long SECOND = 1_000_000;

  @Test
  void blamesAndSealsEveryBatchOnceAndBlamesNeitherEarlyNorLate() {
    Random random = new Random(7);
    Settling settling = Settling.after(0);
    List<Long> versions = new ArrayList<>(List.of(0L));
    long blamed = 0;
    long sealed = 0;
    for (int batch = 1; batch <= 5000; batch++) {
      long version = versions.get(batch - 1) + (random.nextInt(50) == 0 ? 400 : 2) * SECOND;
      versions.add(version);
      boolean last = batch == 5000;
      Settling.Step step = settling.step(batch, version, 1 + random.nextInt(5000), last);

      assertThat(step.blame().after()).isEqualTo(blamed);
      assertThat(step.seal().after()).isEqualTo(sealed);
      assertThat(step.winnersAfter()).isLessThanOrEqualTo(blamed);
      blamed = step.blame().through();
      sealed = step.seal().through();
      if (!last) {
        assertThat(blamed == 0 || version - versions.get((int) blamed) >= Settling.DELAY).isTrue();
        assertThat(version - versions.get((int) blamed + 1)).isLessThanOrEqualTo(442 * SECOND);
      }
      settling = step.next();
      assertThat(settling.marks()).hasSizeLessThan(30);
    }
    assertThat(List.of(blamed, sealed)).containsExactly(5000L, 5000L);
  }

  @Test
  void anIdleClusterFinishesItsWorkAndThenHasNone() {
    Settling settling = Settling.after(0).step(1, 0, 10, false).next();
    assertThat(settling.step(2, 29 * SECOND, 0, false).hasWork()).isFalse();

    Settling.Step blame = settling.step(2, 30 * SECOND, 0, false);
    Settling.Step seal = blame.next().step(3, 300 * SECOND, 0, false);

    assertThat(blame.blame()).isEqualTo(new Settling.Span(0, 1));
    assertThat(seal.seal()).isEqualTo(new Settling.Span(0, 3));
    assertThat(seal.next().step(4, 9000 * SECOND, 0, true).hasWork()).isFalse();
  }
}
