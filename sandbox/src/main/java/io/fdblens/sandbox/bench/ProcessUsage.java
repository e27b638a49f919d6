package io.fdblens.sandbox.bench;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What processes have used, as Linux tells it. */
public final class ProcessUsage {
  private static final double TICKS_PER_SECOND = 100;
  private static final int OWN_TICKS = 11;
  private static final int CHILDREN_TICKS = 13;

  private ProcessUsage() {}

  public static double cpuSeconds(long pid) {
    return seconds(pid, OWN_TICKS);
  }

  /** The CPU of this process's children that have ended. */
  static double endedCpuSeconds() {
    return seconds(ProcessHandle.current().pid(), CHILDREN_TICKS);
  }

  /** The most resident memory so far, or 0 once the process has ended. */
  public static long peakBytes(long pid) {
    try {
      return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }

  /** User and system time are neighbours, counted here from the field after the name. */
  private static double seconds(long pid, int field) {
    try {
      String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
      List<String> fields = Splitter.on(' ').splitToList(stat.substring(stat.lastIndexOf(')') + 2));
      return (Long.parseLong(fields.get(field)) + Long.parseLong(fields.get(field + 1)))
          / TICKS_PER_SECOND;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
