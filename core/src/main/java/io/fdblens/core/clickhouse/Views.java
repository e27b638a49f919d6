package io.fdblens.core.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * This build's views. They are replaced whenever they differ from a database's, unless a later
 * release put those there. The comment on one more view says which a database has.
 */
final class Views {
  /**
   * Raise it for each release that changes a view, so that an older build leaves the views alone.
   */
  private static final int REVISION = 1;

  private static final String MARKER = "views_revision";
  private static final String SETTINGS =
      StatementAdapter.split(Sql.load("core/schema/view_settings")).get(0);
  private static final List<String> STATEMENTS =
      StatementAdapter.split(Sql.load("core/schema/views")).stream()
          .map(Views::quickToPlan)
          .toList();
  private static final String STAMP =
      "%06d %s"
          .formatted(
              REVISION, Hashing.farmHashFingerprint64().hashString(STATEMENTS.toString(), UTF_8));

  private Views() {}

  /** Adds the settings that make a view with parameters quicker to analyse. */
  private static String quickToPlan(String sql) {
    return sql.contains("{cluster:String}") ? sql + "\n" + SETTINGS : sql;
  }

  static List<String> names() {
    return STATEMENTS.stream()
        .map(sql -> sql.substring("CREATE OR REPLACE VIEW ".length(), sql.indexOf(" AS")))
        .toList();
  }

  static boolean areCurrent(Catalog catalog) {
    String stamp = catalog.comment(MARKER);
    return stamp.compareTo("%06d".formatted(REVISION + 1)) >= 0
        || (stamp.equals(STAMP) && names().stream().allMatch(catalog::has));
  }

  /** It does not use JDBC, whose driver would take longer to parse them than the server does. */
  static void replace(ClickHouse node) {
    Map<String, String> settings =
        Map.of(
            ClickHouse.SETTING + "enable_analyzer", "1",
            ClickHouse.SETTING + "join_use_nulls", "0");
    statements(node.endpoint()).forEach(sql -> node.execute(sql, settings));
  }

  /**
   * ClickHouse adds the database's name to the tables in a view, but not to the views with
   * parameters that it calls, and would look for those in the database of whoever asks.
   */
  private static List<String> statements(Endpoint endpoint) {
    Pattern call = Pattern.compile("(FROM|JOIN) ((?:%s)\\()".formatted(String.join("|", names())));
    String qualified = "$1 " + Matcher.quoteReplacement(endpoint.quotedDatabase()) + ".$2";
    String nameInHex = HexFormat.of().formatHex(endpoint.database().getBytes(UTF_8));
    List<String> statements = new ArrayList<>();
    for (String sql : STATEMENTS) {
      statements.add(
          call.matcher(withoutAlias(endpoint.database(), sql))
              .replaceAll(qualified)
              .replace("currentDatabase()", "unhex('" + nameInHex + "')"));
    }
    statements.add(
        "CREATE OR REPLACE VIEW %s AS (SELECT %d AS revision) COMMENT '%s'"
            .formatted(MARKER, REVISION, STAMP));
    return statements;
  }

  /** A table's alias would hide a database of the same name, so it is renamed. */
  private static String withoutAlias(String database, String sql) {
    String word = "\\b" + Pattern.quote(database) + "\\b";
    boolean isAlias =
        sql.contains(database + ".")
            && Pattern.compile(word + "\\.[a-z]").matcher(sql).find()
            && Pattern.compile("AS " + word + "|" + word + " AS \\(").matcher(sql).find();
    if (!isAlias) {
      return sql;
    }
    return Pattern.compile("--.*|'(?:[^'\\\\]++|\\\\.)*+'|(" + word + ")")
        .matcher(sql)
        .replaceAll(found -> found.group(1) == null ? "$0" : "$0_");
  }
}
