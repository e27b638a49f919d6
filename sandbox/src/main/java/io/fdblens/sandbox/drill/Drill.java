package io.fdblens.sandbox.drill;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Pod;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.engine.Child;
import io.fdblens.sandbox.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Injects the faults in turn, and checks throughout that the status is correct. */
final class Drill {
  private record Fault(String name, Runnable inject) {}

  private static final Duration NOTICE = Duration.ofSeconds(90);
  private static final Duration RECOVERY = Duration.ofMinutes(3);
  private static final Duration WRAP = Duration.ofMinutes(10);
  private static final Duration UNDER_CEILING = Duration.ofMinutes(2);
  private static final Duration RATE_RESTORED = Duration.ofMinutes(7);
  private static final Duration STABLE_TIME = Duration.ofSeconds(20);
  private static final double FLUSH_SECONDS = 10;

  private final DrillEnvironment environment;
  private final Stopwatch clock = Stopwatch.createStarted();
  private final List<String> failures = new ArrayList<>();
  private final List<Fault> faults;
  private final List<Fault> allFaults =
      List.of(
          new Fault("Kill the ingester", this::killIngester),
          new Fault("Change the rate in the resource", this::changeRate),
          new Fault("Kill the operator", this::killOperator),
          new Fault("Change the rate by hand", this::changeRateByHand),
          new Fault("Kill fdbserver", this::killFoundationDb),
          new Fault("Stop ClickHouse until the buffer wraps", this::stopClickHouse),
          new Fault("Rotate ClickHouse's password", this::rotatePassword),
          new Fault("Change the coordinators", this::changeCoordinators),
          new Fault("Rebuild the cluster", this::rebuildCluster),
          new Fault("Overload the cluster", this::overload),
          new Fault("Raise the traffic twentyfold", this::surge));
  private double rate = DrillEnvironment.FIRST_RATE;
  private String lastStatus = "";

  /** Injects only the faults whose names contain one of the words, if any are given. */
  Drill(DrillEnvironment environment, List<String> words) {
    this.environment = environment;
    faults =
        allFaults.stream()
            .filter(fault -> words.isEmpty() || words.stream().anyMatch(fault.name::contains))
            .toList();
    if (faults.isEmpty()) {
      throw new Problem(BadInput.USAGE, "no fault's name contains " + String.join(" or ", words));
    }
  }

  /** Injects every fault at least once. Returns a line for each check that failed. */
  List<String> run(Duration duration) {
    recover();
    int done = 0;
    while (done < faults.size() || clock.elapsed().compareTo(duration) < 0) {
      Fault fault = faults.get(done++ % faults.size());
      say(fault.name);
      fault.inject.run();
      recover();
    }
    environment.closeShop();
    if (Wait.until(STABLE_TIME, () -> !isReady())) {
      fail("An idle cluster raised an alarm");
    }
    Audit audit = environment.audit();
    say(done + " faults were injected.");
    audit.figures().forEach(this::say);
    failures.addAll(audit.faults());
    return failures;
  }

  private void killIngester() {
    kill(environment.analyzer::ingester);
  }

  private void killOperator() {
    kill(environment.analyzer::operator);
  }

  private void kill(Supplier<Pod> pod) {
    int before = restarts(pod.get());
    environment.kubernetes.pods().kill(pod.get());
    expect("The container restarts", RECOVERY, () -> restarts(pod.get()) > before);
  }

  private void changeRate() {
    String ingester = environment.analyzer.ingester().getMetadata().getUid();
    rate = rate == DrillEnvironment.FIRST_RATE ? 0.4 : DrillEnvironment.FIRST_RATE;
    environment.analyzer.patch("{\"sampleRate\":" + rate + "}");
    expect("Ready", RECOVERY, this::isReady);
    if (!Wait.until(Duration.ofSeconds(1), () -> environment.observer.rate() == rate)) {
      fail("Ready came before the rate was in force");
    }
    if (!environment.analyzer.ingester().getMetadata().getUid().equals(ingester)) {
      fail("A change of rate restarted the ingester");
    }
  }

  private void changeRateByHand() {
    environment.foundationDb.fdbcli("profile client set 0.1 " + DrillEnvironment.BUFFER);
    expect("The observer sees it", NOTICE, () -> environment.observer.rate() != rate);
  }

  private void killFoundationDb() {
    environment.foundationDb.kill();
    expectCause("FoundationDB");
    environment.foundationDb.restart();
  }

  private void stopClickHouse() {
    double stopped = BufferObserver.now();
    environment.clickHouse.kill();
    expectCause("ClickHouse");
    expect(
        "The buffer wraps",
        WRAP,
        () -> environment.observer.oldest() > stopped + 2 * FLUSH_SECONDS);
    if (isReady()) {
      fail("Ready while ClickHouse was down");
    }
    environment.clickHouse.restart();
    expect(
        "The status names the loss",
        RECOVERY,
        () -> lastStatus.startsWith("Ready=True LosingHistory"));
  }

  private void rotatePassword() {
    environment.rotatePassword();
    expectCause("Login");
    environment.publish();
  }

  private void changeCoordinators() {
    var ingester = environment.kubernetes.client().resource(environment.analyzer.ingester());
    environment.foundationDb.changeCoordinators();
    environment.publish();
    expect("The pod with the old cluster file goes", RECOVERY, () -> ingester.get() == null);
  }

  private void rebuildCluster() {
    environment.rebuildCluster();
  }

  private void overload() {
    environment.foundationDb.starveBatchPriority();
    expect("The status names it", NOTICE, () -> lastStatus.startsWith("Ready=True Throttled"));
    double named = BufferObserver.now();
    expect("Rows still arrive", NOTICE, () -> environment.history.newest() > named + FLUSH_SECONDS);
    environment.foundationDb.restartWithKnobs();
    expect("The throttling ends", RECOVERY, () -> isReady() && !lastStatus.contains("Throttled"));
  }

  private void surge() {
    environment.reopenShop(DrillEnvironment.QUIET_REQUESTS);
    // A flush of the surge can fill the usual buffer, and the observer must see it all.
    environment.analyzer.patch("{\"bufferSize\":\"200MB\"}");
    expect("Ready", RECOVERY, this::isReady);
    Child surge = environment.openSurge();
    long began = (long) BufferObserver.now();
    long settled = began + UNDER_CEILING.toSeconds();
    long ended = settled + 60;
    if (Wait.until(RATE_RESTORED, () -> !isReady() || environment.history.newest() > ended + 15)
        && !isReady()) {
      fail("Not Ready during the surge: " + lastStatus);
    }
    if (!lastStatus.contains("maxSamplesPerSecond")) {
      fail("The status does not say why the rate is lower: " + lastStatus);
    }
    surge.kill();
    DrillEnvironment.AttemptCounts whole = environment.traffic(surge, began, ended);
    double samples = environment.traffic(surge, settled, ended).sampled() / 60.0;
    NavigableMap<Double, Double> steps = environment.observer.rates().tailMap((double) began, true);
    say(
        "  The rate went to %s, the last time after %.0f s. Then %.1f attempts a second were sampled."
            .formatted(steps.values(), steps.isEmpty() ? 0 : steps.lastKey() - began, samples));
    say(
        "  The shops made %,d attempts, which is %d a second; the estimate is %,.0f."
            .formatted(whole.counted(), whole.counted() / (ended - began), whole.estimated()));
    if (samples > DrillEnvironment.CEILING) {
      fail("Samples are above the ceiling two minutes into the surge");
    }
    if (steps.size() > 3
        || !Comparators.isInStrictOrder(steps.values(), Comparator.reverseOrder())) {
      fail("The rate did not fall in a few steps");
    }
    if (Math.abs(whole.estimated() - whole.counted()) > 0.1 * whole.counted()) {
      fail("The estimate is off by more than 10%");
    }
    expect("The rate is restored", RATE_RESTORED, () -> environment.observer.rate() == rate);
    environment.analyzer.patch("{\"bufferSize\":\"" + DrillEnvironment.BUFFER + "\"}");
    environment.reopenShop(DrillEnvironment.USUAL_REQUESTS);
  }

  /**
   * After each fault the rate is put back, new rows arrive, and the resource becomes Ready and
   * stays so.
   */
  private void recover() {
    double healed = BufferObserver.now();
    expect("The rate is the resource's", RECOVERY, () -> environment.observer.rate() == rate);
    expect("New rows arrive", RECOVERY, () -> environment.history.newest() > healed);
    if (expect("Ready", RECOVERY, this::isReady) && Wait.until(STABLE_TIME, () -> !isReady())) {
      fail("A false alarm: " + lastStatus);
    }
  }

  private void expectCause(String cause) {
    expect("The status blames " + cause, NOTICE, () -> !isReady() && lastStatus.contains(cause));
  }

  private boolean expect(String outcome, Duration limit, BooleanSupplier condition) {
    Stopwatch waited = Stopwatch.createStarted();
    boolean held =
        Wait.until(
            limit,
            () -> {
              isReady();
              return condition.getAsBoolean();
            });
    if (held) {
      say("  %s after %d s".formatted(outcome, waited.elapsed().toSeconds()));
    } else {
      fail("Not within %d s: %s".formatted(limit.toSeconds(), outcome));
    }
    return held;
  }

  /** Reads the status, and prints it if its reason has changed. */
  private boolean isReady() {
    Condition ready = environment.analyzer.ready();
    String heading = "Ready=" + ready.getStatus() + " " + ready.getReason() + ": ";
    if (!lastStatus.startsWith(heading)) {
      say("    " + heading + ready.getMessage());
    }
    lastStatus = heading + ready.getMessage();
    return ready.getStatus().equals("True");
  }

  private void fail(String complaint) {
    say("  FAILED: " + complaint);
    failures.add(time() + " " + complaint);
  }

  private void say(String line) {
    System.out.println(time() + " " + line);
  }

  private String time() {
    Duration elapsed = clock.elapsed();
    return "%3d:%02d".formatted(elapsed.toMinutes(), elapsed.toSecondsPart());
  }

  private static int restarts(Pod pod) {
    return pod.getStatus().getContainerStatuses().get(0).getRestartCount();
  }
}
