package io.fdblens.ingester.run;

import io.fdblens.engine.LocalClickHouse;
import io.fdblens.engine.LocalClickHouse.Options;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Two ClickHouse servers, each of which is one shard of a cluster. */
final class Shards implements AutoCloseable {
  static final String CLUSTER = "two";

  private final List<LocalClickHouse> servers;

  Shards(Path directory, String usersXml) {
    Options a = Options.defaults();
    Options b = Options.defaults();
    String shard = "<shard><replica><host>127.0.0.1</host><port>%d</port></replica></shard>";
    String config =
        "<remote_servers><two>"
            + shard.formatted(a.tcpPort())
            + shard.formatted(b.tcpPort())
            + "</two></remote_servers>";
    servers =
        Stream.of(a, b)
            .map(
                options ->
                    LocalClickHouse.start(
                        directory.resolve("shard-" + options.httpPort()),
                        options.withConfigXml(config).withUsersXml(usersXml)))
            .toList();
  }

  List<String> urls() {
    return servers.stream().map(LocalClickHouse::url).toList();
  }

  /** The spec of an ingester that writes to them. */
  Map<String, ?> spec() {
    return Map.of("clickhouse", Map.of("topology", Map.of("cluster", CLUSTER, "nodes", urls())));
  }

  @Override
  public void close() {
    servers.forEach(LocalClickHouse::close);
  }
}
