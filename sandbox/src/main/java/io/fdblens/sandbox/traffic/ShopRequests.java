package io.fdblens.sandbox.traffic;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static io.fdblens.sandbox.traffic.GeneratedAttempt.key;

import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Tuple;
import com.google.common.base.Strings;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;

/** The transactions of captures/release-2, with its shares, key spaces, sizes and skew. */
final class ShopRequests {
  private static final int USERS = 20_000;
  private static final int SKUS = 400;
  static final byte[] ORDERS = {0x15, 0x0d};
  private static final byte[] INVENTORY = {0x15, 0x18};
  private static final byte[] FLAGS = key("/config/flags");
  private static final byte[] ORDER_NUMBER = key("/orders/hot/key");
  private static final byte[] STAMPED =
      join(key("/events/"), new byte[10], new byte[] {8, 0, 0, 0});

  private ShopRequests() {}

  static void directories(CaptureBuilder capture) {
    capture
        .directory("shop", "\\x15<")
        .directory("shop/orders", "\\x15\\x0d")
        .directory("shop/inventory", "\\x15\\x18");
  }

  static void serve(Clients clients) {
    SplittableRandom random = clients.random;
    int roll = random.nextInt(clients.released() ? 1500 : 1000);
    if (roll < 410) {
      browse(clients, random);
    } else if (roll < 757) {
      checkout(clients, 0.64);
    } else if (roll < 912) {
      clients.sample(
          clients
              .begin("log_event")
              .mutate(RecordBuilder.SET_VERSIONSTAMPED_KEY, STAMPED, new byte[67])
              .set(session(random.nextInt(USERS)), 31)
              .selfConflict()
              .commit());
    } else if (roll < 982) {
      byte[] user = user(random.nextInt(USERS));
      clients.sample(
          clients.begin("edit_profile").get(FLAGS, 207).get(user, 207).set(user, 207).commit());
    } else if (roll < 992) {
      expireSessions(clients, random);
    } else if (roll < 1000) {
      Range all = new Tuple().range(INVENTORY);
      clients.sample(clients.begin("stock_report", 1).getRange(all.begin, all.end, 22_545));
    } else {
      clients.contest(
          "next_order_number",
          0.65,
          attempt -> attempt.get(FLAGS, 207).get(ORDER_NUMBER, 15).set(ORDER_NUMBER, 15));
    }
  }

  private static void browse(Clients clients, SplittableRandom random) {
    int user = random.nextInt(USERS);
    Range orders = Tuple.from(user).range(ORDERS);
    clients.sample(
        clients
            .begin("browse")
            .get(key(random.nextInt(10) < 7 ? "/users/hot/key" : "/users/warm/key"), 207)
            .get(user(user), 207)
            .getRange(orders.begin, orders.end, 173 * (int) (0.65 * random.nextExponential())));
  }

  static void checkout(Clients clients, double losing) {
    SplittableRandom random = clients.random;
    int contested = sku(random);
    clients.contest(
        "checkout",
        losing,
        attempt -> {
          int user = random.nextInt(USERS);
          attempt.get(FLAGS, 207).get(user(user), 207);
          for (int sku : IntStream.of(contested, sku(random), sku(random)).distinct().toArray()) {
            byte[] stock = Tuple.from("sku", sku).pack(INVENTORY);
            attempt.get(stock, 23).set(stock, 23);
          }
          UUID order = new UUID(random.nextLong(), random.nextLong());
          attempt
              .set(Tuple.from(user, order).pack(ORDERS), 127)
              .mutate(RecordBuilder.ADD, key("/stats/orders"), new byte[8]);
        });
  }

  private static void expireSessions(Clients clients, SplittableRandom random) {
    int first = random.nextInt(USERS);
    byte[] begin = session(first);
    byte[] end = session(first + 2_000);
    clients.sample(
        clients
            .begin("expire_sessions")
            .getRange(begin, end, 47 * random.nextInt(50))
            .mutate(RecordBuilder.CLEAR, begin, end)
            .commit());
  }

  /** A power law, whose tail falls on the last item. */
  private static int sku(SplittableRandom random) {
    return (int) Math.min(SKUS, Math.pow(1 - random.nextDouble(), -2.2));
  }

  private static byte[] user(int number) {
    return numbered("/users/", number);
  }

  private static byte[] session(int number) {
    return numbered("/sessions/", number);
  }

  static byte[] numbered(String prefix, int number) {
    return key(prefix + Strings.padStart(Integer.toString(number), 6, '0'));
  }
}
