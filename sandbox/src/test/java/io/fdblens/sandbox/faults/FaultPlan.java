package io.fdblens.sandbox.faults;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * The faults of one run. Every table has a request dropped and a reply lost, and the faults that
 * take long to recover from fall on the commit of a batch or on any table.
 */
final class FaultPlan {
  private final ListMultimap<String, Fault> pending = ArrayListMultimap.create();
  private final Multiset<String> insertsLeft;
  private final Random random;

  /** The inserts are those of a run with no faults, by table. The faults come so many times. */
  FaultPlan(Multiset<String> inserts, int times, Random random) {
    this.insertsLeft = HashMultiset.create(inserts);
    this.random = random;
    List<String> tables = inserts.elementSet().stream().sorted().toList();
    // Restarts move the bounds of batches, so a table can get a few inserts fewer than that.
    tables.forEach(table -> insertsLeft.remove(table, (inserts.count(table) + 2) / 5));
    for (int i = 0; i < times; i++) {
      for (String table : tables) {
        pending.putAll(table, List.of(Fault.REQUEST_DROPPED, Fault.REPLY_LOST));
      }
      for (Fault fault : List.of(Fault.INGESTER_KILLED, Fault.REQUEST_LATE, Fault.SERVER_KILLED)) {
        pending.put(
            random.nextBoolean() ? "attempts" : tables.get(random.nextInt(tables.size())), fault);
      }
    }
  }

  static FaultPlan none() {
    return new FaultPlan(HashMultiset.create(), 0, new Random(0));
  }

  /** Spreads a table's faults over its inserts. The last one fails until none is left. */
  synchronized Optional<Fault> next(String table) {
    List<Fault> faults = pending.get(table);
    if (random.nextInt(Math.max(1, insertsLeft.count(table))) < faults.size()) {
      Fault fault = faults.remove(random.nextInt(faults.size()));
      // Blame that reached its table is not sent again, so such a fault uses up an insert.
      insertsLeft.remove(table, table.equals("blames") && fault != Fault.REQUEST_DROPPED ? 1 : 0);
      return Optional.of(fault);
    }
    insertsLeft.remove(table);
    return Optional.empty();
  }

  synchronized int draw(int bound) {
    return random.nextInt(bound);
  }

  synchronized ListMultimap<String, Fault> pending() {
    return ArrayListMultimap.create(pending);
  }
}
