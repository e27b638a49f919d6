package io.fdblens.sandbox.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;

/** The faults of one run, in a random order, spread over its inserts. */
final class FaultPlan {
  private static final List<String> TABLES = List.of("attempts", "summaries");

  /** An empty table stands for either. */
  record Planned(Fault fault, String table) {}

  private final List<Planned> pending = new ArrayList<>();
  private final Random random;
  private int insertsLeft;

  /**
   * Plans each fault {@code times} times, and a slow one a quarter as often. {@code inserts} is how
   * many a run with no faults makes.
   */
  FaultPlan(List<Fault> faults, int times, int inserts, Random random) {
    this.random = random;
    // Restarts move the bounds of batches, so a run can have a few inserts fewer.
    this.insertsLeft = inserts * 3 / 4;
    for (Fault fault : faults) {
      for (int i = 0; i < (fault.isSlow() ? (times + 3) / 4 : times); i++) {
        if (fault == Fault.SERVER_KILLED || fault == Fault.DROPPED) {
          pending.add(new Planned(fault, ""));
        } else {
          TABLES.forEach(table -> pending.add(new Planned(fault, table)));
        }
      }
    }
    Collections.shuffle(pending, random);
  }

  static FaultPlan none() {
    return new FaultPlan(List.of(), 0, 0, new Random(0));
  }

  /** Once the inserts are used up, each has a fault until none is left. */
  synchronized Optional<Fault> next(String table, Predicate<Fault> possible) {
    Optional<Planned> due =
        pending.stream()
            .filter(one -> one.table().isEmpty() || one.table().equals(table))
            .filter(one -> possible.test(one.fault()))
            .findFirst()
            .filter(one -> random.nextInt(Math.max(1, insertsLeft)) < pending.size());
    due.ifPresentOrElse(pending::remove, () -> insertsLeft--);
    return due.map(Planned::fault);
  }

  synchronized int draw(int bound) {
    return random.nextInt(bound);
  }

  synchronized List<Planned> pending() {
    return List.copyOf(pending);
  }
}
