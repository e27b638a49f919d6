package io.fdblens.sandbox.bench;

import static com.google.common.base.Preconditions.checkState;
import static io.fdblens.sandbox.bench.ResultTable.verdict;

import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.traffic.Traffic;
import io.fdblens.sandbox.traffic.Workload;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Ingest speed, disk and memory. */
record IngestBenchmarks(InputCache cache, long events, ResultTable targets) {
  private static final int CLUSTERS = 20;

  /** The bytes of the buffer that an event of the shop takes. */
  private static final int EVENT_BYTES = 119;

  private record Pair(IngestResult ours, IngestResult plain) {
    static Pair of(List<Input> inputs) {
      Pair pair = new Pair(IngestResult.ours(inputs), IngestResult.plain(inputs));
      checkState(pair.ours.events() == pair.plain.events(), "They differ in events: %s", pair);
      return pair;
    }

    double speed() {
      return ours.eventsPerSecond() / plain.eventsPerSecond();
    }

    double disk() {
      return ours.bytesPerEvent() / plain.bytesPerEvent();
    }
  }

  /** The input of a buffer of this size. */
  static Input buffer(InputCache cache, long bytes) {
    return cache.input(Traffic.of(Workload.SHOP, bytes / EVENT_BYTES));
  }

  void ingest() {
    Pair pair = Pair.of(List.of(cache.input(Traffic.of(Workload.SHOP, events))));
    targets.add(
        "Ingest of %,d events".formatted(events),
        "2× or more",
        pair.ours.speed(),
        pair.plain.speed(),
        "%.2f×, %s".formatted(pair.speed(), verdict(pair.speed() >= 2)));
    disk("Disk an event, the same events", 0.35, pair);
  }

  void disk() {
    Input recorded = new Input(Checkout.file("captures/release-2.fdbkv.gz"), Workload.SHOP);
    disk("Disk an event, `release-2`", 0.5, Pair.of(List.of(recorded)));
    Traffic alike = Traffic.of(Workload.SHOP, 74_253);
    disk("Disk an event, as many generated", 0.5, Pair.of(List.of(cache.input(alike))));
    Traffic dense = Traffic.of(Workload.SHOP, events / 10).withDensity(10_000);
    disk("Disk an event, 10,000 attempts/s", 0.35, Pair.of(List.of(cache.input(dense))));
  }

  private void disk(String what, double target, Pair pair) {
    targets.add(
        what,
        target + " or less",
        pair.ours.disk(),
        pair.plain.disk(),
        "%.2f, %s".formatted(pair.disk(), verdict(pair.disk() <= target)));
  }

  void memory() {
    for (long megabytes : List.of(100, 1_000)) {
      long bytes = megabytes * 1_000_000;
      IngestResult load = IngestResult.ours(List.of(buffer(cache, bytes)));
      checkState(load.events() >= bytes / EVENT_BYTES, "The backlog was not drained: %s", load);
      TimedCommand run = load.client();
      targets.add(
          "Resident memory, backlog of %,d MB".formatted(megabytes),
          "under 384 MB",
          "%.0f MB (%.0f MB at half time)".formatted(run.peakMegabytes(1), run.peakMegabytes(0.5)),
          "",
          verdict(run.peakMegabytes(1) < 384));
    }
  }

  ResultTable workloads(Set<Workload> chosen) {
    ResultTable table =
        new ResultTable(
            "Workload",
            "Events",
            "fdblens",
            "Speed to plain",
            "Disk an event",
            "Disk to plain",
            "Resident");
    for (Workload workload : Workload.values()) {
      // A large transaction is two events and 10 MB, so that 10 million events stand for 1 GB.
      long size = workload == Workload.LARGE ? Math.max(2, events / 50_000) : events;
      if (workload != Workload.SHOP && chosen.contains(workload)) {
        workload(table, workload.name(), List.of(cache.input(Traffic.of(workload, size))));
      }
    }
    if (chosen.contains(Workload.SHOP)) {
      manyClusters(table);
    }
    return table;
  }

  private void manyClusters(ResultTable table) {
    Traffic share = Traffic.of(Workload.SHOP, events / 10 / CLUSTERS);
    workload(
        table,
        CLUSTERS + " clusters",
        IntStream.range(0, CLUSTERS)
            .mapToObj(
                i -> new Input("c" + i, cache.input(share.withSeed(i)).capture(), Workload.SHOP))
            .toList());
  }

  private static void workload(ResultTable table, String name, List<Input> inputs) {
    Pair pair = Pair.of(inputs);
    table.add(
        name,
        "%,d".formatted(pair.ours.events()),
        pair.ours.speed(),
        "%.2f×".formatted(pair.speed()),
        "%,.1f B".formatted(pair.ours.bytesPerEvent()),
        "%.2f".formatted(pair.disk()),
        "%.0f MB".formatted(pair.ours.client().peakMegabytes(1)));
  }
}
