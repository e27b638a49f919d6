package io.fdblens.core.clickhouse;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.fdblens.core.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings a database to this build's schema. Every step of a migration can be repeated and its
 * number is recorded last, so an interrupted or concurrent run needs no lock and no repair.
 */
public final class Schema {
  public static final int VERSION = 2;
  public static final String TOO_NEW = "SchemaTooNew";

  private static final Logger LOG = LoggerFactory.getLogger(Schema.class);

  /** A process that migrates beside this one may drop a table that this one is about to use. */
  private static final RetryPolicy<Object> RACES =
      RetryPolicy.builder()
          .handleIf(
              e ->
                  e instanceof Problem problem
                      && Set.of(ClientErrors.SCHEMA_MISSING, ClientErrors.ERROR)
                          .contains(problem.reason()))
          .withMaxAttempts(4)
          .withDelay(Duration.ofMillis(200), Duration.ofSeconds(1))
          .build();

  private Schema() {}

  /** Needs only the right to read when the tables are current. */
  public static void migrate(Endpoint endpoint, Topology topology) {
    try (ClickHouse clickHouse = new ClickHouse(endpoint)) {
      if (topology.nodes().isEmpty()) {
        migrate(clickHouse, topology);
        return;
      }
      boolean wasCurrent = isCurrent(clickHouse);
      for (String url : topology.nodes()) {
        try (ClickHouse node = new ClickHouse(endpoint.withUrl(url))) {
          migrate(node, topology);
        } catch (Problem problem) {
          // Then it is only checked in case it is new, and a replica may well be restarting.
          if (!wasCurrent || !problem.reason().equals(ClientErrors.UNREACHABLE)) {
            throw problem;
          }
          LOG.warn("Its schema was not checked: {}", problem.getMessage());
        }
      }
    }
  }

  /** Whether the database has this build's tables, whatever its topology. */
  public static boolean isCurrent(ClickHouse clickHouse) {
    return Catalog.read(clickHouse).isCurrent();
  }

  /** For a command that changes rows, and must not migrate. */
  public static void requireCurrent(ClickHouse clickHouse, Topology topology) {
    Catalog catalog = Catalog.read(clickHouse);
    if (!catalog.isCurrent()) {
      throw new Problem(
          ClientErrors.SCHEMA_MISSING,
          "the ClickHouse database %s does not have this release's schema; check its name, or upgrade it with the operator or fdblens ingest"
              .formatted(clickHouse.endpoint().database()));
    }
    refuseOtherTopology(catalog, topology);
  }

  private static void refuseOtherTopology(Catalog catalog, Topology topology) {
    if (catalog.version() > 0 && !catalog.layout().equals(topology.layout())) {
      throw new Problem(
          "TopologyMismatch",
          "the ClickHouse database was made for %s, not for %s; correct clickhouse.topology or use another database"
              .formatted(catalog.layout(), topology.layout()));
    }
  }

  private static void migrate(ClickHouse node, Topology topology) {
    Failsafe.with(RACES)
        .run(
            () -> migrate(node, new StatementAdapter(topology, ServerInfo.survey(node, topology))));
  }

  private static void migrate(ClickHouse node, StatementAdapter layout) {
    Catalog catalog = Catalog.read(node);
    refuseOtherTopology(catalog, layout.topology());
    if (catalog.isCurrent() && (Views.areCurrent(catalog) || !mayChangeSchema(node))) {
      return;
    }
    refuseForeignTables(catalog, layout, node.endpoint());
    if (!mayChangeSchema(node)) {
      throw new Problem(
          ClientErrors.DENIED,
          "the ClickHouse user %s may not bring the database %s to schema %d; grant it the role fdblens_schema from this release's roles.sql"
              .formatted(node.endpoint().user(), node.endpoint().database(), VERSION));
    }
    try (SchemaConnection connection = new SchemaConnection(node.endpoint())) {
      if (!catalog.isCurrent()) {
        applyMigrations(catalog, node, connection, layout);
      }
      Views.replace(node);
      if (catalog.version() < VERSION) {
        connection.execute(
            "INSERT INTO schema_versions (version, topology) SELECT %d, '%s'"
                .formatted(VERSION, layout.topology().layout()));
      }
    }
  }

  private static void applyMigrations(
      Catalog catalog, ClickHouse node, SchemaConnection connection, StatementAdapter layout) {
    // With a topology, each node keeps a list of its own.
    StatementAdapter ownList = new StatementAdapter(Topology.SINGLE, layout.server());
    connection.execute(ownList.replicated(Sql.load("core/schema/versions")));
    // At the newest version, a table has been dropped, and all migrations together make it again.
    if (catalog.version() != 1) {
      // Made afresh, schema 1's rollups would look as if they lacked every stored attempt.
      statements("001", layout).stream()
          .filter(sql -> !MoveToSummaries.createsMovedTable(sql))
          .forEach(connection::execute);
    } else {
      LOG.info("Upgrading the ClickHouse schema from version 1, which copies the rollups");
    }
    statements("002", layout).forEach(connection::execute);
    new MoveToSummaries(node, connection, layout).run();
    statements("002/heartbeats", layout).forEach(connection::execute);
    statements("002/placement", layout).forEach(connection::execute);
    statements("002/attempts", layout).forEach(connection::execute);
  }

  /** A migration's statements. Its views are left out, since all views are replaced afterwards. */
  public static List<String> statements(String migration, StatementAdapter layout) {
    return StatementAdapter.split(Sql.read("core/schema/" + migration)).stream()
        .filter(sql -> !sql.startsWith("CREATE VIEW"))
        .flatMap(sql -> layout.fit(sql).stream())
        .toList();
  }

  private static boolean mayChangeSchema(ClickHouse node) {
    String check =
        Sql.load(
            "core/schema/can_change_schema", Map.of("database", node.endpoint().quotedDatabase()));
    return node.queryServer(check, Map.of()).get(0).get("result").asInt() == 1;
  }

  /** A migration would replace or drop them, so they must be known to be ours. */
  private static void refuseForeignTables(
      Catalog catalog, StatementAdapter layout, Endpoint endpoint) {
    Stream<String> foreign =
        catalog.has("schema_versions")
            ? Stream.concat(
                Views.names().stream()
                    .filter(
                        name -> catalog.hasTable(name) && !MoveToSummaries.TABLES.contains(name)),
                Catalog.COMMENTED.stream()
                    .filter(name -> !name.equals("attempts"))
                    .map(name -> name + layout.localSuffix())
                    .filter(
                        name -> catalog.has(name) && !catalog.comment(name).equals(Catalog.OURS)))
            : Stream.of(
                    Views.names(), MoveToSummaries.TABLES, Catalog.COMMENTED, List.of("heartbeats"))
                .flatMap(List::stream)
                .filter(catalog::has);
    List<String> names = foreign.distinct().sorted().toList();
    if (!names.isEmpty()) {
      throw new Problem(
          "DatabaseInUse",
          "the ClickHouse database %s has another tool's %s; use another database, or rename that"
              .formatted(endpoint.database(), String.join(", ", names)));
    }
  }
}
