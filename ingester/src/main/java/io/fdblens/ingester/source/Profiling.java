package io.fdblens.ingester.source;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.google.common.base.Preconditions.checkArgument;
import static io.fdblens.core.keys.KeyText.parse;

import com.apple.foundationdb.Transaction;
import com.apple.foundationdb.tuple.Tuple;
import io.fdblens.core.Problem;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Shows and changes a cluster's profiling settings: the only code that writes to FoundationDB. It
 * runs at the default priority, because profiling must be stoppable on a saturated cluster.
 */
public final class Profiling {
  private static final byte[] WRITABLE_CONFIG = parse("\\xff\\xff/global_config/");

  private final FdbConnection connection;
  private final @Nullable String databaseId;

  /** If an id is given, any other database is left alone. */
  public Profiling(FdbConnection connection, @Nullable String databaseId) {
    this.connection = connection;
    this.databaseId = databaseId;
  }

  public ProfilingSettings get() {
    return connection.run(this::read);
  }

  public void set(double sampleRate, long sizeLimit) {
    checkArgument(sampleRate >= 0 && sampleRate <= 1 && sizeLimit > 0);
    change(sampleRate, OptionalLong.of(sizeLimit));
  }

  public void off() {
    change(0, OptionalLong.empty());
  }

  private void change(double rate, OptionalLong limit) {
    connection.run(
        transaction -> {
          ProfilingSettings now = read(transaction);
          // The cluster remembers only three changes, and old records need them for their weights.
          if (!now.rateIsSet()
              || now.sampleRate() != rate
              || limit.orElse(now.sizeLimit()) != now.sizeLimit()) {
            transaction.options().setSpecialKeySpaceEnableWrites();
            // A rate that is not a double, or a limit that is not an integer, crashes every client.
            write(transaction, ProfilingSettings.RATE, new Tuple().add(rate));
            limit.ifPresent(
                bytes -> write(transaction, ProfilingSettings.LIMIT, new Tuple().add(bytes)));
          }
          return now;
        });
  }

  private static void write(Transaction transaction, Bytes name, Tuple value) {
    transaction.set(join(WRITABLE_CONFIG, name.toArray()), value.pack());
  }

  private ProfilingSettings read(Transaction transaction) {
    transaction.options().setReadSystemKeys();
    transaction.options().setLockAware();
    ProfilingSettings settings =
        ProfilingSettings.read(new LiveCluster.Reads(transaction, new ReadBudget(Long.MAX_VALUE)));
    if (databaseId != null && !databaseId.equals(settings.databaseId())) {
      throw new Problem(
          "WrongDatabase",
          "the cluster file leads to the database %s and not to %s, so nothing was changed"
              .formatted(settings.databaseId(), databaseId));
    }
    return settings;
  }
}
