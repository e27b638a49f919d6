package io.fdblens.core.clickhouse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.fdblens.core.Problem;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What answers at a ClickHouse URL.
 *
 * @param replicated whether the tables have replicas, so that an answer may come from one that lags
 * @param replicatedDatabase whether the database has the Replicated engine
 * @param release the oldest release among the servers that answered, such as 2508 for 25.8
 * @param choosesInsertSelectDeduplication whether it has the setting deduplicate_insert_select
 */
public record ServerInfo(
    boolean replicated,
    boolean replicatedDatabase,
    int release,
    boolean choosesInsertSelectDeduplication) {
  public static final String TOO_OLD = "ClickHouseTooOld";
  public static final String SEPARATE = "SeparateServers";

  private static final int OLDEST = 2508;

  /** A balancer that picks one of two servers at random shows both in 99% of surveys. */
  private static final int CONNECTIONS = 8;

  /** Refuses a release that is too old, and a URL that leads to servers that share no tables. */
  public static ServerInfo survey(ClickHouse clickHouse, Topology topology) {
    SortedSet<String> identities = new TreeSet<>();
    int release = Integer.MAX_VALUE;
    for (int i = 0; i < CONNECTIONS; i++) {
      JsonNode server = clickHouse.queryAnyServer(Sql.load("core/schema/server"), Map.of());
      release = Math.min(release, supported(server.get("version").asText(), clickHouse.endpoint()));
      identities.add(server.get("identity").asText());
    }
    JsonNode features =
        clickHouse.queryAnyServer(
            Sql.load("core/schema/server_features"),
            Map.of("database", clickHouse.endpoint().database()));
    boolean replicatedDatabase = features.get("database_engine").asText().equals("Replicated");
    String tableEngine = features.get("table_engine").asText("");
    boolean replicated =
        topology.replicated()
            || tableEngine.matches("(Replicated|Shared).*")
            || (tableEngine.isEmpty() && (replicatedDatabase || features.get("cloud").asInt() > 0));
    if (identities.size() > 1 && !replicated && !topology.distributed()) {
      throw new Problem(
          SEPARATE,
          ("the ClickHouse URL %s leads to separate servers (%s), which would each get only part of the history; "
                  + "name one server, create the database %s with the Replicated engine, or set clickhouse.topology")
              .formatted(
                  clickHouse.endpoint().url(),
                  String.join(", ", identities).replaceAll(" [-0-9a-f]{36}", ""),
                  clickHouse.endpoint().database()));
    }
    return new ServerInfo(
        replicated, replicatedDatabase, release, features.get("chooses").asInt() > 0);
  }

  private static int supported(String version, Endpoint endpoint) {
    List<String> parts = Splitter.on('.').splitToList(version);
    int release = 100 * Integer.parseInt(parts.get(0)) + Integer.parseInt(parts.get(1));
    if (release < OLDEST) {
      throw new Problem(
          TOO_OLD,
          "ClickHouse at %s is release %s, and fdblens needs %d.%d or newer; upgrade it"
              .formatted(endpoint.url(), version, OLDEST / 100, OLDEST % 100));
    }
    return release;
  }
}
