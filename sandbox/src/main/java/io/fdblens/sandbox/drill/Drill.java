package io.fdblens.sandbox.drill;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Pod;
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

/** Injects the faults in turn, and checks all the while that the status tells the truth. */
final class Drill {
  private record Fault(String name, Runnable inject) {}

  private static final Duration NOTICE = Duration.ofSeconds(90);
  private static final Duration RECOVERY = Duration.ofMinutes(3);
  private static final Duration WRAP = Duration.ofMinutes(10);
  private static final Duration UNDER_CEILING = Duration.ofMinutes(2);
  private static final Duration RATE_RESTORED = Duration.ofMinutes(7);
  private static final Duration CALM = Duration.ofSeconds(20);
  private static final double FLUSH_SECONDS = 10;

  private final Site site;
  private final Stopwatch clock = Stopwatch.createStarted();
  private final List<String> complaints = new ArrayList<>();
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
  private double rate = Site.FIRST_RATE;
  private String lastStatus = "";

  /** Injects only the faults whose names contain one of the words, if any are given. */
  Drill(Site site, List<String> words) {
    this.site = site;
    faults =
        allFaults.stream()
            .filter(fault -> words.isEmpty() || words.stream().anyMatch(fault.name::contains))
            .toList();
    if (faults.isEmpty()) {
      throw new Problem("InvalidUsage", "no fault's name contains " + String.join(" or ", words));
    }
  }

  /** Goes through every fault at least once. Returns each broken promise. */
  List<String> run(Duration duration) {
    recover();
    int done = 0;
    while (done < faults.size() || clock.elapsed().compareTo(duration) < 0) {
      Fault fault = faults.get(done++ % faults.size());
      say(fault.name);
      fault.inject.run();
      recover();
    }
    site.closeShop();
    if (Wait.until(CALM, () -> !isReady())) {
      complain("An idle cluster raised an alarm");
    }
    Audit audit = site.audit();
    say(done + " faults were injected.");
    audit.figures().forEach(this::say);
    complaints.addAll(audit.faults());
    return complaints;
  }

  private void killIngester() {
    kill(site.analyzer::ingester);
  }

  private void killOperator() {
    kill(site.analyzer::operator);
  }

  private void kill(Supplier<Pod> pod) {
    int before = restarts(pod.get());
    site.kubernetes.pods().kill(pod.get());
    expect("The container restarts", RECOVERY, () -> restarts(pod.get()) > before);
  }

  private void changeRate() {
    String ingester = site.analyzer.ingester().getMetadata().getUid();
    rate = rate == Site.FIRST_RATE ? 0.4 : Site.FIRST_RATE;
    site.analyzer.patch("{\"sampleRate\":" + rate + "}");
    expect("Ready", RECOVERY, this::isReady);
    if (!Wait.until(Duration.ofSeconds(1), () -> site.witness.rate() == rate)) {
      complain("Ready came before the rate was in force");
    }
    if (!site.analyzer.ingester().getMetadata().getUid().equals(ingester)) {
      complain("A change of rate restarted the ingester");
    }
  }

  private void changeRateByHand() {
    site.foundationDb.fdbcli("profile client set 0.1 " + Site.BUFFER);
    expect("The witness sees it", NOTICE, () -> site.witness.rate() != rate);
  }

  private void killFoundationDb() {
    site.foundationDb.kill();
    expectBlame("FoundationDB");
    site.foundationDb.restart();
  }

  private void stopClickHouse() {
    double stopped = Witness.now();
    site.clickHouse.kill();
    expectBlame("ClickHouse");
    expect("The buffer wraps", WRAP, () -> site.witness.oldest() > stopped + 2 * FLUSH_SECONDS);
    if (isReady()) {
      complain("Ready while ClickHouse was down");
    }
    site.clickHouse.restart();
    expect(
        "The status names the loss",
        RECOVERY,
        () -> lastStatus.startsWith("Ready=True LosingHistory"));
  }

  private void rotatePassword() {
    site.rotatePassword();
    expectBlame("Login");
    site.publish();
  }

  private void changeCoordinators() {
    var ingester = site.kubernetes.client().resource(site.analyzer.ingester());
    site.foundationDb.changeCoordinators();
    site.publish();
    expect("The pod with the old cluster file goes", RECOVERY, () -> ingester.get() == null);
  }

  private void rebuildCluster() {
    site.rebuildCluster();
  }

  private void overload() {
    site.foundationDb.starveBatchPriority();
    expect("The status names it", NOTICE, () -> lastStatus.startsWith("Ready=True Throttled"));
    double named = Witness.now();
    expect("Rows still arrive", NOTICE, () -> site.history.newest() > named + FLUSH_SECONDS);
    site.foundationDb.restartWithKnobs();
    expect("The throttling ends", RECOVERY, () -> isReady() && !lastStatus.contains("Throttled"));
  }

  private void surge() {
    site.reopenShop(Site.QUIET_REQUESTS);
    // A flush of the surge can fill the usual buffer, and the witness must see it all.
    site.analyzer.patch("{\"bufferSize\":\"200MB\"}");
    expect("Ready", RECOVERY, this::isReady);
    Child surge = site.openSurge();
    long began = (long) Witness.now();
    long settled = began + UNDER_CEILING.toSeconds();
    long ended = settled + 60;
    if (Wait.until(RATE_RESTORED, () -> !isReady() || site.history.newest() > ended + 15)
        && !isReady()) {
      complain("Not Ready during the surge: " + lastStatus);
    }
    if (!lastStatus.contains("maxSamplesPerSecond")) {
      complain("The status does not say why the rate is lower: " + lastStatus);
    }
    surge.kill();
    Site.Traffic whole = site.traffic(surge, began, ended);
    double samples = site.traffic(surge, settled, ended).sampled() / 60.0;
    NavigableMap<Double, Double> steps = site.witness.rates().tailMap((double) began, true);
    say(
        "  The rate went to %s, the last time after %.0f s. Then %.1f attempts a second were sampled."
            .formatted(steps.values(), steps.isEmpty() ? 0 : steps.lastKey() - began, samples));
    say(
        "  The shops made %,d attempts, which is %d a second; the estimate is %,.0f."
            .formatted(whole.counted(), whole.counted() / (ended - began), whole.estimated()));
    if (samples > Site.CEILING) {
      complain("Samples are above the ceiling two minutes into the surge");
    }
    if (steps.size() > 3
        || !Comparators.isInStrictOrder(steps.values(), Comparator.reverseOrder())) {
      complain("The rate did not fall in a few steps");
    }
    if (Math.abs(whole.estimated() - whole.counted()) > 0.1 * whole.counted()) {
      complain("The estimate is off by more than 10%");
    }
    expect("The rate is restored", RATE_RESTORED, () -> site.witness.rate() == rate);
    site.analyzer.patch("{\"bufferSize\":\"" + Site.BUFFER + "\"}");
    site.reopenShop(Site.USUAL_REQUESTS);
  }

  /** After each fault the rate is put back, new rows arrive, and Ready holds and keeps holding. */
  private void recover() {
    double healed = Witness.now();
    expect("The rate is the resource's", RECOVERY, () -> site.witness.rate() == rate);
    expect("New rows arrive", RECOVERY, () -> site.history.newest() > healed);
    if (expect("Ready", RECOVERY, this::isReady) && Wait.until(CALM, () -> !isReady())) {
      complain("A false alarm: " + lastStatus);
    }
  }

  private void expectBlame(String cause) {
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
      complain("Not within %d s: %s".formatted(limit.toSeconds(), outcome));
    }
    return held;
  }

  /** Reads the status, and prints it if its reason has changed. */
  private boolean isReady() {
    Condition ready = site.analyzer.ready();
    String heading = "Ready=" + ready.getStatus() + " " + ready.getReason() + ": ";
    if (!lastStatus.startsWith(heading)) {
      say("    " + heading + ready.getMessage());
    }
    lastStatus = heading + ready.getMessage();
    return ready.getStatus().equals("True");
  }

  private void complain(String complaint) {
    say("  FAILED: " + complaint);
    complaints.add(time() + " " + complaint);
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
