package io.fdblens.sandbox.bench;

import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.bench.PlainLayout.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What it took to store captures in a new ClickHouse.
 *
 * @param seconds until the last row could be queried
 * @param serverCpu includes the merges that followed
 * @param tables bytes after every merge
 * @param client the ingesters. The plain layout has none.
 */
record IngestResult(
    long events, double seconds, double serverCpu, Map<String, Long> tables, TimedCommand client) {
  /** One ingester for each input, all at once. */
  static IngestResult ours(List<Input> inputs) {
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        BenchDatabase database = new BenchDatabase(scratch.directory("clickhouse"))) {
      double cpu = database.cpuSeconds();
      TimedCommand run =
          TimedCommand.ofAll(
              scratch, inputs.stream().map(i -> i.ingest(database, scratch)).toList());
      return settled(database, cpu, run);
    }
  }

  static IngestResult plain(List<Input> inputs) {
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        BenchDatabase database = new BenchDatabase(scratch.directory("clickhouse"))) {
      PlainLayout plain = new PlainLayout(database);
      List<Block> blocks = new ArrayList<>();
      inputs.forEach(input -> blocks.addAll(plain.encode(input, scratch)));
      double cpu = database.cpuSeconds();
      long began = System.nanoTime();
      plain.insert(blocks);
      return settled(
          database, cpu, new TimedCommand((System.nanoTime() - began) / 1e9, 0, List.of(0L)));
    }
  }

  private static IngestResult settled(
      BenchDatabase database, double cpuBefore, TimedCommand client) {
    database.settle();
    double cpu = database.cpuSeconds() - cpuBefore;
    return new IngestResult(
        database.operations(), client.seconds(), cpu, database.mergedBytes(), client);
  }

  double eventsPerSecond() {
    return events / seconds;
  }

  double bytesPerEvent() {
    return (double) BenchDatabase.total(tables) / events;
  }

  String speed() {
    return "%,.0f events/s (%.1f s; CPU %.1f s client, %.1f s server)"
        .formatted(eventsPerSecond(), seconds, client.cpuSeconds(), serverCpu);
  }

  String disk() {
    return tables.entrySet().stream()
        .limit(3)
        .map(table -> "%s %.1f".formatted(table.getKey(), (double) table.getValue() / events))
        .collect(Collectors.joining(", ", "%,.1f B (".formatted(bytesPerEvent()), ")"));
  }
}
