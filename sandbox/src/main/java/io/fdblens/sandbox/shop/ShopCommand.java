package io.fdblens.sandbox.shop;

import static java.util.Objects.requireNonNull;

import com.apple.foundationdb.FDB;
import com.apple.foundationdb.FDBException;
import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.engine.Child;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.shop.Shop.Build;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Sends the shop its requests, which arrive at random as real ones do. */
@Command(
    name = "shop",
    showDefaultValues = true,
    description = "Play a shop on a FoundationDB cluster until stopped. It writes to that cluster.")
public final class ShopCommand implements Callable<Integer> {
  private static final String OPEN = "The shop is open.";
  private static final int MOST_AT_ONCE = 16;

  @Option(names = "--cluster-file", required = true, paramLabel = "FILE")
  private Path clusterFile;

  @Option(names = "--rate", description = "Requests a second, with at most 16 under way.")
  private double rate = 200;

  @Option(
      names = "--release-at",
      paramLabel = "SECONDS",
      description = "When to deploy the release that makes orders fight over one key.")
  private int releaseAt = 60;

  @Option(names = "--fix-at", paramLabel = "SECONDS", description = "When to deploy its fix.")
  private int fixAt = 120;

  @Option(
      names = "--flush-every",
      paramLabel = "SECONDS",
      description = "How often the client writes its profiles. The default is FoundationDB's.")
  private double flushEvery = 10;

  @Option(names = "--unprofiled", description = "Opt out of profiling, as a client may.")
  private boolean unprofiled;

  @Option(names = "--knob", paramLabel = "NAME=VALUE", description = "A knob of the client.")
  private List<String> knobs = new ArrayList<>();

  @Option(names = "--profile-bytes", description = "The largest value of a user's profile.")
  private int profileBytes = 500;

  @Option(names = "--count", description = "Print each second's Unix time and the attempts so far.")
  private boolean count;

  /** How many attempts a shop with {@code --count} made between two Unix times. */
  public static long attempts(Child shop, long from, long to) {
    NavigableMap<Long, Long> counts = new TreeMap<>(Map.of(0L, 0L));
    Pattern.compile("(?m)^(\\d+) (\\d+)$")
        .matcher(shop.output())
        .results()
        .forEach(line -> counts.put(Long.valueOf(line.group(1)), Long.valueOf(line.group(2))));
    return requireNonNull(counts.floorEntry(to)).getValue()
        - requireNonNull(counts.floorEntry(from)).getValue();
  }

  /** Opens the shop in a process of its own, since TLS and profiling are set for a process. */
  public static Child start(
      ScratchDirectory directory, LocalFoundationDb cluster, String... options) {
    Path clusterFile = directory.write("shop.cluster", cluster.connectionString());
    List<String> arguments = new ArrayList<>(List.of("shop", "--cluster-file=" + clusterFile));
    arguments.addAll(List.of(options));
    Child shop =
        Child.start(
            Checkout.sandbox(arguments), cluster.clientEnvironment(), directory.newLog("shop"));
    return shop.awaitReady("The shop", () -> shop.output().contains(OPEN));
  }

  @Override
  public Integer call() {
    if (!(rate > 0)) {
      throw new Problem(BadInput.USAGE, "--rate must be above 0");
    }
    Shop shop = open();
    System.out.println(OPEN);
    ExecutorService workers =
        new ThreadPoolExecutor(
            0,
            MOST_AT_ONCE,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            new ThreadPoolExecutor.DiscardPolicy());
    Stopwatch clock = Stopwatch.createStarted();
    long due = System.nanoTime();
    long counted = 0;
    while (true) {
      due += (long) (ThreadLocalRandom.current().nextExponential() / rate * 1e9);
      LockSupport.parkNanos(due - System.nanoTime());
      long now = Instant.now().getEpochSecond();
      if (count && now > counted) {
        counted = now;
        System.out.println(now + " " + shop.attempts());
      }
      long seconds = clock.elapsed().toSeconds();
      Build build =
          seconds >= fixAt ? Build.FIXED : seconds >= releaseAt ? Build.RELEASED : Build.CALM;
      workers.execute(() -> shop.serve(build));
    }
  }

  private Shop open() {
    try {
      FDB fdb = FDB.selectAPIVersion(710);
      fdb.disableShutdownHook();
      fdb.options().setKnob("csi_status_delay=" + flushEvery);
      knobs.forEach(fdb.options()::setKnob);
      if (unprofiled) {
        fdb.options().setDisableClientStatisticsLogging();
      }
      return new Shop(fdb.open(clusterFile.toString()), profileBytes);
    } catch (LinkageError | FDBException | CompletionException e) {
      String cause = Throwables.getRootCause(e).getMessage();
      throw new Problem("NoFoundationDb", "Cannot open " + clusterFile + ": " + cause, e);
    }
  }
}
