package io.fdblens.sandbox.faults;

import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Sql;
import java.util.Map;
import java.util.UUID;

/** Backs up, restores and drops one database, with ClickHouse's own statements. */
final class Backups {
  /** The server needs this in its configuration. */
  static final String CONFIG = "<backups><allowed_path>backups</allowed_path></backups>";

  private final Endpoint endpoint;
  private String latest = "";

  Backups(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  boolean exist() {
    return !latest.isEmpty();
  }

  void take() {
    latest = UUID.randomUUID().toString();
    run("backup", endpoint.database());
  }

  /** Forgets the backup, which is no longer older than the tables. */
  void restore() {
    run("restore", endpoint.database());
    latest = "";
  }

  /** Restores the backup into another database, and returns its name. */
  String restoreCopy() {
    String copy = endpoint.database() + "_stale";
    run("restore", copy);
    return copy;
  }

  void dropDatabase() {
    run("drop", endpoint.database());
    latest = "";
  }

  private void run(String file, String target) {
    String script =
        Sql.load(
            "sandbox/faults/" + file,
            Map.of("source", endpoint.database(), "target", target, "backup", latest));
    try (ClickHouse client = new ClickHouse(Endpoint.open(endpoint.url(), "default"))) {
      script.lines().forEach(statement -> client.execute(statement, Map.of()));
    }
  }
}
