package io.fdblens.cli;

import java.util.function.DoubleConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on standard error for the share of some work that is done, when run in a terminal. */
final class Progress implements DoubleConsumer, AutoCloseable {
  private static final int STEPS = 100;
  private static final long QUIET_NANOS = 1_000_000_000;

  private final String task;
  private final long began = System.nanoTime();
  private final boolean shown;
  private @Nullable ProgressBar bar;

  Progress(String task) {
    this(task, stderrIsTerminal());
  }

  Progress(String task, boolean shown) {
    this.task = task;
    this.shown = shown;
  }

  /** Java cannot tell whether standard error is a terminal, so the start script says. */
  static boolean stderrIsTerminal() {
    return Boolean.getBoolean("fdblens.stderrIsTerminal");
  }

  /** Whether a person is watching standard error while standard output goes elsewhere. */
  static boolean besideOutput() {
    return stderrIsTerminal() && !Boolean.getBoolean("fdblens.stdoutIsTerminal");
  }

  /** Work that takes less than a second shows no bar. */
  @Override
  public void accept(double share) {
    if (shown && bar == null && System.nanoTime() - began > QUIET_NANOS) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(STEPS)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(250)
              .clearDisplayOnFinish()
              .build();
    }
    if (bar != null && share * STEPS >= bar.getCurrent() + 1) {
      bar.stepTo((long) (share * STEPS));
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
