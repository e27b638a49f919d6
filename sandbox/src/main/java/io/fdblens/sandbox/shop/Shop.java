package io.fdblens.sandbox.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.apple.foundationdb.Database;
import com.apple.foundationdb.MutationType;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.Transaction;
import com.apple.foundationdb.directory.DirectoryLayer;
import com.apple.foundationdb.subspace.Subspace;
import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The shop's transactions. Each attempt's debug identifier names its kind, and every value but a
 * counter starts with {@code SECRET-}, so that a leak can be found by searching.
 */
final class Shop {
  /** Which build of the shop is deployed. */
  enum Build {
    CALM,
    /** Numbers its orders by reading and rewriting one key, so concurrent orders conflict. */
    RELEASED,
    /** Lets a versionstamp number them. */
    FIXED
  }

  private static final int USERS = 5_000;
  private static final int SKUS = 400;
  private static final Duration WORK = Duration.ofMillis(8);
  private static final byte[] FLAGS = key("/config/flags");
  private static final byte[] ORDER_NUMBER = key("/orders/hot/key");

  private final LongAdder attempts = new LongAdder();
  private final int profileBytes;
  private final Database database;
  private final Subspace inventory;
  private final Subspace orders;

  Shop(Database database, int profileBytes) {
    this.profileBytes = profileBytes;
    this.database = database;
    this.inventory = directory("inventory");
    this.orders = directory("orders");
    run(
        "stock_up",
        transaction -> {
          transaction.set(FLAGS, value(40));
          transaction.set(key("/users/hot/key"), value(200));
          transaction.set(key("/users/warm/key"), value(200));
          for (int sku = 1; sku <= SKUS; sku++) {
            transaction.set(inventory.pack(Tuple.from("sku", sku)), value(20));
          }
        });
  }

  /** Serves one request, of a kind chosen at random. */
  void serve(Build build) {
    int roll = random().nextInt(100);
    if (roll < 20 && build == Build.RELEASED) {
      run("next_order_number", Shop::nextOrderNumber);
    } else if (roll < 20 && build == Build.FIXED) {
      run("stamp_order_number", Shop::stampOrderNumber);
    } else if (roll < 62) {
      run("browse", this::browse);
    } else if (roll < 76) {
      run("checkout", this::checkout);
    } else if (roll < 90) {
      run("log_event", Shop::logEvent);
    } else if (roll < 97) {
      run("edit_profile", this::editProfile);
    } else if (roll < 99) {
      run("expire_sessions", Shop::expireSessions);
    } else {
      run("stock_report", this::stockReport);
    }
  }

  long attempts() {
    return attempts.sum();
  }

  private void browse(Transaction transaction) {
    read(transaction, key(random().nextInt(10) < 7 ? "/users/hot/key" : "/users/warm/key"));
    read(transaction, profile());
    read(transaction, popularSku());
  }

  private void checkout(Transaction transaction) {
    read(transaction, FLAGS);
    byte[] sku = popularSku();
    read(transaction, sku);
    Uninterruptibles.sleepUninterruptibly(WORK);
    transaction.set(sku, value(20));
    transaction.set(
        orders.pack(Tuple.from(random().nextInt(USERS), UUID.randomUUID())), value(300));
    transaction.mutate(MutationType.ADD, key("/stats/orders"), ByteArrayUtil.encodeInt(1));
  }

  private void stockReport(Transaction transaction) {
    transaction.snapshot().getRange(inventory.range()).asList().join();
  }

  private static void logEvent(Transaction transaction) {
    appendUnder(transaction, "/events/", value(120));
  }

  private void editProfile(Transaction transaction) {
    read(transaction, FLAGS);
    byte[] profile = profile();
    read(transaction, profile);
    transaction.set(profile, value(profileBytes));
    transaction.set(key("/sessions/%02x/%s".formatted(bucket(), UUID.randomUUID())), value(60));
  }

  private static void expireSessions(Transaction transaction) {
    Range sessions = Range.startsWith(key("/sessions/%02x/".formatted(bucket())));
    transaction.getRange(sessions, 50).asList().join();
    transaction.clear(sessions);
  }

  private static void nextOrderNumber(Transaction transaction) {
    read(transaction, FLAGS);
    byte[] last = read(transaction, ORDER_NUMBER);
    Uninterruptibles.sleepUninterruptibly(WORK);
    long next = last == null ? 1 : ByteArrayUtil.decodeInt(last) + 1;
    transaction.set(ORDER_NUMBER, ByteArrayUtil.encodeInt(next));
  }

  private static void stampOrderNumber(Transaction transaction) {
    read(transaction, FLAGS);
    appendUnder(transaction, "/orders/numbers/", value(16));
  }

  private static void appendUnder(Transaction transaction, String prefix, byte[] value) {
    byte[] key = Tuple.from(Versionstamp.incomplete()).packWithVersionstamp(key(prefix));
    transaction.mutate(MutationType.SET_VERSIONSTAMPED_KEY, key, value);
  }

  private void run(String kind, Consumer<Transaction> body) {
    database.run(
        transaction -> {
          transaction.options().setDebugTransactionIdentifier(kind);
          attempts.increment();
          body.accept(transaction);
          return kind;
        });
  }

  private Subspace directory(String name) {
    return DirectoryLayer.getDefault().createOrOpen(database, List.of("shop", name)).join();
  }

  /** A few items sell far more than the rest. */
  private byte[] popularSku() {
    return inventory.pack(Tuple.from("sku", (int) Math.pow(SKUS, random().nextDouble())));
  }

  private static byte @Nullable [] read(Transaction transaction, byte[] key) {
    return transaction.get(key).join();
  }

  private static byte[] profile() {
    return key("/users/" + random().nextInt(USERS) + "/profile");
  }

  private static int bucket() {
    return random().nextInt(256);
  }

  private static byte[] value(int size) {
    return key("SECRET-" + "x".repeat(random().nextInt(size / 2, size)));
  }

  private static byte[] key(String text) {
    return text.getBytes(UTF_8);
  }

  private static ThreadLocalRandom random() {
    return ThreadLocalRandom.current();
  }
}
