package io.fdblens.sandbox.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import io.fdblens.engine.Child;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.ScratchDirectory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the packaged command took, start-up included.
 *
 * @param peaks the peak resident bytes so far, every 10 ms
 */
record TimedCommand(double seconds, double cpuSeconds, List<Long> peaks) {
  static TimedCommand of(ScratchDirectory logs, String... arguments) {
    return ofAll(logs, List.<String[]>of(arguments));
  }

  /** Runs them at once. The memory is the first one's. */
  static TimedCommand ofAll(ScratchDirectory logs, List<String[]> commands) {
    double cpu = ProcessUsage.endedCpuSeconds();
    long began = System.nanoTime();
    List<Child> children =
        commands.stream().map(c -> Checkout.fdblens(logs.newLog(c[0]), Map.of(), c)).toList();
    Process first = children.get(0).process();
    List<Long> peaks = new ArrayList<>(List.of(0L));
    while (first.isAlive()) {
      peaks.add(Math.max(peaks.get(peaks.size() - 1), ProcessUsage.peakBytes(first.pid())));
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
    }
    children.forEach(child -> child.awaitSuccess("fdblens " + commands.get(0)[0]));
    return new TimedCommand(
        (System.nanoTime() - began) / 1e9, ProcessUsage.endedCpuSeconds() - cpu, peaks);
  }

  /** The peak after this share of the time. */
  double peakMegabytes(double share) {
    return peaks.get((int) (share * (peaks.size() - 1))) / 1e6;
  }
}
