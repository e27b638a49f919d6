package io.fdblens.core.clickhouse;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fits the schema's statements, which are written for one server of the newest release, to a
 * deployment. With a topology, a table's rows are in its {@code _local} twin, and its plain name is
 * a Distributed table.
 */
public record StatementAdapter(Topology topology, ServerInfo server) {
  private static final Pattern TABLE =
      Pattern.compile("^(CREATE TABLE IF NOT EXISTS|ALTER TABLE) (\\w+)");

  /**
   * Replicas remember deduplication tokens for a week, in place of an hour, so that one which lags
   * does not take a batch a second time.
   */
  private static final String REPLICATED_WINDOW =
      "replicated_deduplication_window = 10000, replicated_deduplication_window_seconds = 604800";

  /** The statements of a script, each of which ends with a semicolon at the end of a line. */
  public static List<String> split(String script) {
    return Splitter.onPattern("(?m);$")
        .trimResults()
        .omitEmptyStrings()
        .splitToList(script.replaceAll("(?m)^ *+--.*\\n?", ""));
  }

  /** What follows a table's name in the name of the table that holds its rows. */
  String localSuffix() {
    return topology.distributed() ? "_local" : "";
  }

  /** The statements that do on one node what this one does on a single server. */
  public List<String> fit(String statement) {
    Matcher table = TABLE.matcher(statement);
    if (!table.find()) {
      return List.of(statement);
    }
    List<String> fitted = new ArrayList<>();
    fitted.add(replicated(withKnownSettings(table.replaceFirst("$0" + localSuffix()))));
    if (topology.distributed()) {
      boolean altered = table.group(1).startsWith("ALTER");
      fitted.add(
          Sql.load(
              "core/schema/distributed",
              Map.of("table", table.group(2), "cluster", topology.cluster(), "replace", altered)));
    }
    return fitted;
  }

  /**
   * Drops two table settings on servers before 25.10, which do not know them and already behave as
   * they ask.
   */
  String withKnownSettings(String statement) {
    return server.release() >= 2510
        ? statement
        : statement.replaceAll(
            ",\\s+(auto_statistics_types|string_serialization_version) = '\\w*'", "");
  }

  /** A Replicated database chooses a table's path in Keeper itself, and refuses to be given one. */
  String replicated(String statement) {
    if (!topology.replicated() && !server.replicatedDatabase()) {
      return statement;
    }
    return Pattern.compile("ENGINE = (\\w*MergeTree)(?:\\((\\w+)\\))?")
        .matcher(statement)
        .replaceFirst(
            engine -> {
              List<String> arguments = new ArrayList<>();
              if (!server.replicatedDatabase()) {
                arguments.add("'/clickhouse/tables/{shard}/{database}/{table}', '{replica}'");
              }
              if (engine.group(2) != null) {
                arguments.add(engine.group(2));
              }
              return "ENGINE = Replicated$1(" + String.join(", ", arguments) + ")";
            })
        .replace("non_replicated_deduplication_window = 10000", REPLICATED_WINDOW);
  }
}
