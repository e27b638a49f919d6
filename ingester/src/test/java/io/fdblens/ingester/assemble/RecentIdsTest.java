package io.fdblens.ingester.assemble;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import io.fdblens.ingester.source.Bytes;
import org.junit.jupiter.api.Test;

class RecentIdsTest {
  /** About what the default read budget carries of the smallest records. */
  private static final int PER_SECOND = 29_000;

  private static Bytes id(long second, int number) {
    return Bytes.of(Longs.toByteArray(second << 32 | number));
  }

  @Test
  void knowsARepeatTwoFlushesLaterAtFullCapacityAndForgetsInTheEnd() {
    RecentIds ids = new RecentIds();
    for (int second = 1; second <= 65; second++) {
      ids.advanceTo(second * VERSIONS_PER_SECOND);
      for (int i = 0; i < PER_SECOND; i++) {
        ids.add(id(second, i));
      }
      assertThat(ids.contains(id(Math.max(1, second - 20), 0))).isTrue();
    }

    assertThat(ids.contains(id(1, 0))).isFalse();
  }
}
