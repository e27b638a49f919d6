package io.fdblens.sandbox;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for a condition in the sandbox's commands. Tests use Awaitility instead. */
public final class Wait {
  private static final Duration INTERVAL = Duration.ofMillis(500);

  private Wait() {}

  /** Whether the condition came true within the limit. */
  public static boolean until(Duration limit, BooleanSupplier condition) {
    Stopwatch waited = Stopwatch.createStarted();
    while (!condition.getAsBoolean()) {
      if (waited.elapsed().compareTo(limit) > 0) {
        return false;
      }
      Uninterruptibles.sleepUninterruptibly(INTERVAL);
    }
    return true;
  }
}
