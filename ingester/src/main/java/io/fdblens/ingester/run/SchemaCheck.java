package io.fdblens.ingester.run;

import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Schema;
import java.time.Duration;

/** Migrates the schema at the start, and notices if it is later dropped or upgraded by another. */
final class SchemaCheck {
  private static final Duration INTERVAL = Duration.ofSeconds(30);

  private final IngestConfig config;
  private final ClickHouse clickHouse;
  private boolean hasPassed;
  private long checkedAt;

  SchemaCheck(IngestConfig config, ClickHouse clickHouse) {
    this.config = config;
    this.clickHouse = clickHouse;
  }

  /** Fails if the schema is newer than this release, or if it is older and cannot be migrated. */
  void run() {
    if (!hasPassed || !Schema.isCurrent(clickHouse)) {
      Schema.migrate(config.endpoint(), config.topology());
      hasPassed = true;
    }
    checkedAt = System.nanoTime();
  }

  boolean isDue() {
    return System.nanoTime() - checkedAt > INTERVAL.toNanos();
  }

  /** Whether it has ever passed in this process. */
  boolean hasPassed() {
    return hasPassed;
  }
}
