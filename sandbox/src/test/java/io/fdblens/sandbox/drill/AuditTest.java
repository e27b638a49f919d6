package io.fdblens.sandbox.drill;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.sandbox.drill.Audit.Gap;
import io.fdblens.sandbox.drill.Audit.Stored;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A drill that passes means something only if its audit can fail. */
class AuditTest {
  private static final Stored ONCE = new Stored(1, 0.5);
  private static final Gap TIGHT = new Gap(195, 205, "trimmed", 1);

  @Test
  void aLossInsideATightGapIsNoFault() {
    assertThat(faults(Map.of("kept", ONCE), TIGHT)).isEmpty();
  }

  @Test
  void eachBrokenPromiseIsNamed() {
    assertThat(faults(Map.of("kept", ONCE))).singleElement().asString().contains("outside every");
    assertThat(faults(Map.of("kept", new Stored(2, 0.5)), TIGHT).get(0)).contains("more than once");
    assertThat(faults(Map.of("kept", new Stored(1, 0.1)), TIGHT).get(0)).contains("wrong rate");
    assertThat(faults(Map.of("kept", ONCE, "odd", ONCE), TIGHT).get(0)).contains("never seen");
    assertThat(faults(Map.of("kept", ONCE), new Gap(150, 205, "trimmed", 1)).get(0))
        .startsWith("Too wide");
    assertThat(faults(Map.of("kept", ONCE, "lost", ONCE), TIGHT).get(0)).startsWith("Too wide");
  }

  private static List<String> faults(Map<String, Stored> stored, Gap... gaps) {
    var seen = Map.of("kept", 100.0, "lost", 200.0);
    return new Audit(seen, new TreeMap<>(Map.of(0.0, 0.5)), stored, List.of(gaps)).faults();
  }
}
