package io.fdblens.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
  @TempDir Path directory;

  @Test
  void unpackedElsewhereAndCalledThroughALinkItIngestsACapture() throws IOException {
    LocalClickHouse.unavailable()
        .ifPresent(why -> assumeTrue("true".equals(System.getenv("CI")), why));
    Path home = Files.createDirectory(directory.resolve("my tools"));
    run("tar", "-xzf", System.getProperty("archive"), "-C", "my tools", "--strip-components=1");
    for (String file :
        List.of("README.md", "clickhouse/roles.sql", "manifests/chart/files/crd.yaml")) {
      assertThat(home.resolve(file))
          .hasSameTextualContentAs(Path.of(System.getProperty("fdblens.root"), file));
    }
    Files.createSymbolicLink(directory.resolve("fdblens"), home.resolve("bin/fdblens"));
    Path capture = Path.of(System.getProperty("fdblens.root"), "captures", "wrap-2.fdbkv.gz");

    try (var server = LocalClickHouse.start(directory.resolve("clickhouse"));
        var database = new ClickHouse(Endpoint.open(server.url(), "fdb_profiles"))) {
      run("./fdblens", "ingest", "--capture=" + capture, "--clickhouse=" + server.url(), "--once");
      var rows = database.query("SELECT count() AS n FROM operations", Map.of());
      assertThat(rows.get(0).get("n").asLong()).isEqualTo(7_635);
    }
  }

  private void run(String... command) {
    Child.start(List.of(command), Map.of(), directory.resolve("log")).awaitSuccess(command[0]);
  }
}
