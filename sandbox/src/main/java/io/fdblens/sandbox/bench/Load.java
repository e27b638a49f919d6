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
record Load(long events, double seconds, double serverCpu, Map<String, Long> tables, Run client) {
  /** One ingester for each input, all at once. */
  static Load ours(List<Input> inputs) {
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        Database database = new Database(scratch.directory("clickhouse"))) {
      double cpu = database.cpuSeconds();
      Run run = Run.ofAll(scratch, inputs.stream().map(i -> i.ingest(database, scratch)).toList());
      return settled(database, cpu, run);
    }
  }

  static Load plain(List<Input> inputs) {
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        Database database = new Database(scratch.directory("clickhouse"))) {
      PlainLayout plain = new PlainLayout(database);
      List<Block> blocks = new ArrayList<>();
      inputs.forEach(input -> blocks.addAll(plain.encode(input, scratch)));
      double cpu = database.cpuSeconds();
      long began = System.nanoTime();
      plain.insert(blocks);
      return settled(database, cpu, new Run((System.nanoTime() - began) / 1e9, 0, List.of(0L)));
    }
  }

  private static Load settled(Database database, double cpuBefore, Run client) {
    database.settle();
    double cpu = database.cpuSeconds() - cpuBefore;
    return new Load(database.operations(), client.seconds(), cpu, database.mergedBytes(), client);
  }

  double eventsPerSecond() {
    return events / seconds;
  }

  double bytesPerEvent() {
    return (double) Database.total(tables) / events;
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
