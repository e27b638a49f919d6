package io.fdblens.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.fdblens.core.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.IntFunction;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.jline.utils.Display;
import org.jline.utils.InfoCmp.Capability;
import org.jline.utils.NonBlockingReader;

/**
 * Fills the terminal with a text that is made again and again, and puts the terminal back after.
 */
final class RefreshingScreen {
  private static final long KEY_WAIT_MILLIS = 100;
  private static final String KEYS = "q quits, and space pauses so that you can copy";
  private static final String PAUSED = "Paused. Space goes on, and q quits";

  private final Terminal terminal;
  private final Display display;
  private final Duration interval;
  private final IntFunction<String> textForHeight;
  private volatile Size size;
  private volatile boolean ended;
  private boolean restored;
  private boolean paused;
  private String text;
  private String failure = "";

  private RefreshingScreen(
      Terminal terminal, Duration interval, IntFunction<String> textForHeight) {
    this.terminal = terminal;
    this.display = new Display(terminal, true);
    this.interval = interval;
    this.textForHeight = textForHeight;
    this.size = terminal.getSize();
    // A failure of the first text is the command's. Later ones are shown, and may pass.
    this.text = textForHeight.apply(size.getRows());
  }

  /**
   * False also if there is no keyboard, or the terminal cannot move its cursor or tell its size.
   */
  static boolean isAvailable() throws IOException {
    if (!Boolean.getBoolean("fdblens.stdoutIsTerminal")) {
      return false;
    }
    try (Terminal terminal = systemTerminal()) {
      return !terminal.getType().startsWith(Terminal.TYPE_DUMB) && terminal.getHeight() > 0;
    }
  }

  /** Returns when the user quits. */
  static void show(Duration interval, IntFunction<String> textForHeight) {
    try (Terminal terminal = systemTerminal()) {
      new RefreshingScreen(terminal, interval, textForHeight).takeOver();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With native signals, Ctrl-C before the first screen would skip Java's shutdown hooks. */
  private static Terminal systemTerminal() throws IOException {
    return TerminalBuilder.builder().dumb(true).nativeSignals(false).encoding(UTF_8).build();
  }

  private void takeOver() throws IOException {
    Logging.silence();
    Attributes before = terminal.enterRawMode();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> restore(before)));
    terminal.handle(Terminal.Signal.INT, signal -> ended = true);
    terminal.handle(Terminal.Signal.WINCH, signal -> size = terminal.getSize());
    terminal.puts(Capability.enter_ca_mode);
    terminal.puts(Capability.cursor_invisible);
    try {
      refreshUntilEnded();
    } finally {
      restore(before);
    }
  }

  /** The text is made on another thread, so that a slow query does not hold up the keys. */
  private void refreshUntilEnded() throws IOException {
    CompletableFuture<String> next = later();
    Size drawn = new Size();
    while (!ended) {
      if (next.isDone() && !paused) {
        take(next);
        next = later();
      }
      if (!size.equals(drawn)) {
        drawn = size;
        display.clear();
        display.resize(drawn.getRows(), drawn.getColumns());
      }
      draw(drawn);
      int key = terminal.reader().read(KEY_WAIT_MILLIS);
      paused ^= key == ' ';
      if (key == 'q' || key == 'Q' || key == NonBlockingReader.EOF) {
        ended = true;
      }
    }
  }

  private CompletableFuture<String> later() {
    return CompletableFuture.supplyAsync(
        () -> textForHeight.apply(size.getRows()),
        CompletableFuture.delayedExecutor(interval.toMillis(), MILLISECONDS));
  }

  private void take(CompletableFuture<String> made) {
    try {
      text = made.join();
      failure = "";
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof Problem problem)) {
        throw e;
      }
      failure = "Not refreshed: " + problem.getMessage();
    }
  }

  /** Rows of tables are cut at the edge. Notices and commands go on in the next line. */
  private synchronized void draw(Size screen) {
    int width = Math.max(screen.getColumns() - 1, 2);
    List<AttributedString> lines = new ArrayList<>();
    for (String line : text.lines().toList()) {
      AttributedString whole = new AttributedString(line);
      if (line.startsWith("  ") && !line.startsWith("  $ ") && line.length() > width) {
        lines.add(new AttributedString(line.substring(0, width - 1) + "…"));
      } else {
        lines.addAll(whole.columnSplitLength(screen.getColumns()));
      }
    }
    int last = Math.max(screen.getRows() - 1, 0);
    List<AttributedString> shown = new ArrayList<>(lines.subList(0, Math.min(lines.size(), last)));
    while (shown.size() < last) {
      shown.add(AttributedString.EMPTY);
    }
    String status = !failure.isEmpty() ? failure : paused ? PAUSED : KEYS;
    shown.add(new AttributedString(status, AttributedStyle.INVERSE).columnSubSequence(0, width));
    if (!ended) {
      display.update(shown, 0);
    }
  }

  private synchronized void restore(Attributes before) {
    if (!restored) {
      ended = true;
      restored = true;
      terminal.puts(Capability.cursor_normal);
      terminal.puts(Capability.exit_ca_mode);
      terminal.flush();
      terminal.setAttributes(before);
    }
  }
}
