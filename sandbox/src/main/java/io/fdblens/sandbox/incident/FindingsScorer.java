package io.fdblens.sandbox.incident;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.run.IngestConfig;
import io.fdblens.ingester.run.Ingester;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.incident.SimulatedApplication.Plan;
import io.fdblens.testing.CaptureBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Stores the traffic of one seed as a cluster of its own, and checks what the findings and the
 * release gate (fdblens compare) say about it.
 */
public record FindingsScorer(Endpoint endpoint) {
  private static final long ORIGIN = 1_780_000_000;

  /** On each side of a release. */
  private static final int SIDE_SECONDS = 60;

  /** The remark says what was expected and what was found, for when they differ. */
  public record Result(boolean right, String remark) {}

  /** Whether healthy traffic was free of medium and high findings, and passed the gate. */
  public record Healthy(Result report, Result gate, boolean hasFinding) {}

  /**
   * Whether the first finding is the incident's, in the transaction that has it. The incident lasts
   * 60 to 90 s. The history lasts 150 s, or for every fourth seed a quarter of an hour.
   */
  public Result incident(Incident incident, long seed) {
    // A key of an application with under 100 transactions a second is no hot spot.
    SimulatedApplication application =
        SimulatedApplication.of(seed).sampledAtMost(incident.isHotSpot() ? 0.1 : 1);
    SplittableRandom random = new SplittableRandom(~seed);
    int seconds = seed % 4 == 3 ? 880 : 150;
    double length = random.nextDouble(60, 90);
    double from = random.nextDouble(seconds - length);
    String cluster =
        store(
            incident + "-" + seed,
            application,
            new Plan(seconds, incident, from, from + length, application.sampleRate()));
    List<JsonNode> findings = ask("findings", cluster, seconds);
    boolean right = !findings.isEmpty() && names(findings.get(0), incident, application);
    return new Result(right, cluster + " (" + application.layout() + "): " + findings);
  }

  private static boolean names(
      JsonNode finding, Incident incident, SimulatedApplication application) {
    boolean rightTransaction =
        application.named()
            ? finding.get("name").asText().startsWith(application.kinds().get(0).name())
            : finding.get("shape").asText().contains(application.layout().textOf(0));
    return rightTransaction
        && finding.get("finding").asText().equals(incident.finding)
        && finding.get("contention").asText().equals(incident.contention);
  }

  /**
   * A third of the releases change nothing, a third halve the sample rate, and a third change a
   * transaction's shape by one small read.
   */
  public Healthy healthy(long seed) {
    SimulatedApplication application = SimulatedApplication.of(seed);
    TrafficChange change =
        seed % 3 == 1
            ? attempt -> attempt.get(attempt.layout.row(6, attempt.anyId()), 10)
            : TrafficChange.NONE;
    double laterRate = application.sampleRate() / (seed % 3 == 2 ? 2 : 1);
    int seconds = 2 * SIDE_SECONDS;
    String cluster =
        store(
            "healthy-" + seed,
            application,
            new Plan(seconds, change, SIDE_SECONDS, seconds, laterRate));
    List<JsonNode> findings = ask("findings", cluster, seconds);
    List<JsonNode> reasons = ask("verdict", cluster, seconds);
    return new Healthy(
        new Result(
            findings.stream().allMatch(row -> row.get("severity").asText().equals("low")),
            cluster + ": " + findings),
        new Result(reasons.get(0).get("verdict").asText().equals("pass"), cluster + ": " + reasons),
        !findings.isEmpty());
  }

  /** Whether the gate fails a regression of one transaction with so many samples on each side. */
  public boolean isSeen(Regression regression, double size, int samples, long seed) {
    SimulatedApplication application =
        SimulatedApplication.of(seed).alone((double) samples / SIDE_SECONDS);
    int seconds = 2 * SIDE_SECONDS;
    TrafficChange change = regression.of(size, application.kinds().get(0));
    String cluster =
        store(
            "%s-%s-%d-%d".formatted(regression, size, samples, seed),
            application,
            new Plan(seconds, change, SIDE_SECONDS, seconds, application.sampleRate()));
    return !ask("regressions", cluster, seconds).isEmpty();
  }

  private String store(String cluster, SimulatedApplication application, Plan plan) {
    try (ScratchDirectory directory = ScratchDirectory.temporary()) {
      Path file = directory.file("traffic.fdbkv.gz");
      try (CaptureBuilder capture = new CaptureBuilder(file, ORIGIN, application.seed())) {
        application.record(capture, plan);
      }
      try (KeySpace keys = new CaptureFile(file)) {
        new Ingester(IngestConfig.once(cluster, endpoint, Spec.defaults()), keys).run();
      }
    }
    return cluster;
  }

  private List<JsonNode> ask(String question, String cluster, int seconds) {
    long since = ORIGIN + SimulatedApplication.START;
    try (ClickHouse clickHouse = new ClickHouse(endpoint)) {
      return clickHouse.query(
          Sql.load("sandbox/incident/" + question),
          Map.of(
              "cluster",
              cluster,
              "since",
              since,
              "until",
              since + seconds,
              "at",
              since + seconds / 2));
    }
  }
}
