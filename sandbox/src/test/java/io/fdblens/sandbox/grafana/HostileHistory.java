package io.fdblens.sandbox.grafana;

import com.google.common.base.Suppliers;
import io.fdblens.testing.RecordBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A cluster whose keys, names, tenant and server look like markup, commands and terminal codes. */
final class HostileHistory {
  static final String SCRIPT = "<script>alert(1)</script>";

  /** In fdbcli's notation, which is also how they are printed. */
  static final String KEY = SCRIPT + "\"'; touch made; $(touch made) `touch made` \\\\ \\x1b[2J";

  static final String LONG_KEY = "-h/" + "x".repeat(400) + "/end";
  static final String TENANT = "<img src=x onerror=alert(2)>'\\x07";

  private static final Supplier<String> CLUSTER = Suppliers.memoize(HostileHistory::store);

  private HostileHistory() {}

  static String cluster() {
    return CLUSTER.get();
  }

  /** In each round one attempt wins the key, and one in the same tenant loses it. */
  private static String store() {
    Histories.invent(
        "hostile",
        capture -> {
          capture.settings(1, 1, 100_000_000);
          capture.tenant(TENANT, 0);
          capture.server(1, "10.0.0.1:4500").server(2, SCRIPT);
          capture.shard(new byte[0], 1).shard(new byte[] {1}, 2);
          List<RecordBuilder> records = new ArrayList<>();
          for (long version = 1000; version < 30_000_000; version += 1_000_000) {
            records.add(
                named(capture.attempt(version), "--top").get(KEY).set(KEY).commit(version + 10));
            records.add(
                named(capture.attempt(version), "\"><i>$(touch made)'")
                    .get(KEY)
                    .set(KEY)
                    .pause(0.2)
                    .failCommit(1020));
            records.add(capture.attempt(version).debugId("plain").get(LONG_KEY));
          }
          capture.flush(31_000_000, records);
        });
    return "hostile";
  }

  private static RecordBuilder named(RecordBuilder attempt, String name) {
    return attempt.tenant(TENANT.replace("\\x07", "\007"), 0).debugId(name);
  }
}
