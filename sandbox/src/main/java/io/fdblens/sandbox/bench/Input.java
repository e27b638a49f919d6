package io.fdblens.sandbox.bench;

import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.traffic.Workload;
import java.nio.file.Path;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;

/** A capture, and the name and prefixes to store it under. */
record Input(String cluster, Path capture, Workload workload) {
  Input(Path capture, Workload workload) {
    this("bench", capture, workload);
  }

  /** The arguments that ingest it. The budget is lifted, since it also bounds a batch. */
  String[] ingest(BenchDatabase database, ScratchDirectory directory) {
    Map<String, ?> spec =
        Map.of("clusterName", cluster, "prefixes", workload.prefixes(), "readBudget", "1G");
    return new String[] {
      "ingest",
      "--once",
      "--capture=" + capture,
      "--clickhouse=" + database.url(),
      "--config=" + directory.write(cluster + ".yaml", new Yaml().dump(spec))
    };
  }
}
