package io.fdblens.sandbox.traffic;

import static io.fdblens.sandbox.traffic.GeneratedAttempt.key;
import static io.fdblens.sandbox.traffic.ShopRequests.numbered;

import com.apple.foundationdb.tuple.Tuple;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What the application does. */
public enum Workload {
  /** As in captures/release-2. */
  SHOP {
    @Override
    void serve(Clients clients) {
      ShopRequests.serve(clients);
    }
  },
  /** One read each. */
  SMALL {
    @Override
    void serve(Clients clients) {
      int user = clients.random.nextInt(20_000);
      clients.sample(clients.begin("lookup").get(numbered("/users/", user), 207));
    }
  },
  /** Each writes 10 MB, in 10,000 mutations. */
  LARGE {
    @Override
    void serve(Clients clients) {
      GeneratedAttempt attempt = clients.begin("import");
      String file = "/files/" + Long.toHexString(clients.random.nextLong()) + "/";
      for (int part = 0; part < 10_000; part++) {
        attempt.set(numbered(file, part), 900);
      }
      clients.sample(attempt.selfConflict().commit());
    }
  },
  /** Five to twenty range reads each. */
  RANGES {
    @Override
    void serve(Clients clients) {
      SplittableRandom random = clients.random;
      GeneratedAttempt attempt = clients.begin("scan");
      for (int left = random.nextInt(5, 21); left > 0; left--) {
        int first = random.nextInt(900_000);
        int rows = random.nextInt(1, 500);
        attempt.getRange(
            numbered("/events/", first), numbered("/events/", first + rows), 90 * rows);
      }
      clients.sample(attempt);
    }
  },
  /** Checkouts alone, of which four in five fail. */
  CONFLICTS {
    @Override
    void serve(Clients clients) {
      ShopRequests.checkout(clients, 0.97);
    }
  },
  /** Reads and writes spread evenly over a million keys. */
  KEYS {
    @Override
    void serve(Clients clients) {
      update(clients, random -> numbered("/users/", random.nextInt(1_000_000)));
    }
  },
  /** The same, under a thousand configured prefixes. */
  PREFIXES {
    @Override
    void serve(Clients clients) {
      update(clients, random -> numbered(service(random.nextInt(1_000)), random.nextInt(1_000)));
    }

    @Override
    public List<String> prefixes() {
      return IntStream.range(0, 1_000).mapToObj(Workload::service).toList();
    }
  },
  /** The same, on long tuples in a directory. */
  TUPLES {
    @Override
    void serve(Clients clients) {
      update(
          clients,
          random ->
              Tuple.from(
                      "account",
                      random.nextInt(5_000),
                      List.of("record", "by_email", "by_date").get(random.nextInt(3)),
                      new UUID(random.nextLong(), random.nextLong()),
                      Tuple.from(random.nextInt(10), key("v1")))
                  .pack(ShopRequests.ORDERS));
    }
  },
  /** Orders in the Record Layer, with a store for each of 200 customers. */
  RECORD_LAYER {
    @Override
    void serve(Clients clients) {
      RecordLayerRequests.serve(clients);
    }
  };

  /** Serves one request. */
  abstract void serve(Clients clients);

  /** The prefixes that its owner would configure. */
  public List<String> prefixes() {
    return List.of("/users", "/orders", "/events", "/sessions", "/config", "/stats", "/files");
  }

  private static String service(int number) {
    return "/service-" + number + "/";
  }

  private static void update(Clients clients, Function<SplittableRandom, byte[]> keys) {
    GeneratedAttempt attempt = clients.begin("update");
    byte[] written = keys.apply(clients.random);
    attempt.get(keys.apply(clients.random), 207).get(keys.apply(clients.random), 207);
    clients.sample(attempt.get(written, 207).set(written, 207).commit());
  }
}
