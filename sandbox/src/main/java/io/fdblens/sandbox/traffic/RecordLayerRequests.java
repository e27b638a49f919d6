package io.fdblens.sandbox.traffic;

import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.apple.foundationdb.tuple.Tuple;
import java.util.SplittableRandom;

/** Orders in the Record Layer, with a store for each customer, as in captures/record-layer. */
final class RecordLayerRequests {
  private static final int STORES = 200;

  // The parts of a store.
  private static final int RECORDS = 1;
  private static final int INDEXES = 2;
  private static final int INDEX_STATES = 5;

  private static final int ORDER_TYPE = 2;

  private RecordLayerRequests() {}

  static void serve(Clients clients) {
    SplittableRandom random = clients.random;
    Tuple store = Tuple.from(7, "customer-" + random.nextInt(STORES), 26);
    int id = random.nextInt(100_000);
    Tuple order = store.add(RECORDS).add(ORDER_TYPE).add(id);
    Tuple byStatus = store.add(INDEXES).add("order_by_status").add(random.nextInt(4));
    int kind = random.nextInt(10);
    if (kind < 6) {
      clients.sample(scan(open(clients.begin("getOrder"), store), order, 270));
    } else if (kind < 7) {
      clients.sample(scan(open(clients.begin("listOrders"), store), byStatus, 900));
    } else {
      clients.sample(
          scan(open(clients.begin("saveOrder"), store), order, 0)
              .set(order.add(0).pack(), 230)
              .set(byStatus.add(ORDER_TYPE).add(id).pack(), 0)
              .commit());
    }
  }

  /** Reads the states of the store's indexes, and its header. */
  private static GeneratedAttempt open(GeneratedAttempt attempt, Tuple store) {
    byte[] states = store.add(INDEX_STATES).pack();
    return scan(attempt.getRange(states, ByteArrayUtil.strinc(states), 0), store, 50);
  }

  private static GeneratedAttempt scan(GeneratedAttempt attempt, Tuple prefix, int bytes) {
    Range range = prefix.range();
    return attempt.getRange(range.begin, range.end, bytes);
  }
}
