package io.fdblens.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The roles of clickhouse/roles.sql as users of a local ClickHouse. The embedded engine cannot
 * create roles by SQL, but enforces the same settings and grants when they are in XML.
 */
public final class Roles {
  public static final String DASHBOARD = "fdblens_dashboard";
  public static final String INGESTER = "fdblens_ingester";
  public static final String SCHEMA = "fdblens_schema";

  private static final Pattern SETTING =
      Pattern.compile(
          "(?m)^ +(\\w+) = (\\d+)(?: MIN (\\d+) MAX (\\d+) CHANGEABLE_IN_READONLY)?[,;]$");

  private static final Pattern ROW_POLICY =
      Pattern.compile("ROW POLICY .* ON fdb_profiles[.](\\w+)\\s+USING (.+) TO ALL;");

  private Roles() {}

  /** For {@code withUsersXml}. Each user has a role's name, no password, and these databases. */
  public static String usersXml(String... databases) {
    return usersXml(List.of(), databases);
  }

  /** With a user team_NAME for each team: an ingester under the row policies of teams.sql. */
  public static String usersXml(List<String> teams, String... databases) {
    String script = script("roles.sql");
    StringBuilder settings = new StringBuilder();
    StringBuilder constraints = new StringBuilder();
    for (Matcher found = SETTING.matcher(script); found.find(); ) {
      settings.append(element(found.group(1), found.group(2)));
      if (found.group(3) != null) {
        String bounds = element("min", found.group(3)) + element("max", found.group(4));
        constraints.append(element(found.group(1), bounds + "<changeable_in_readonly/>"));
      }
    }
    String profile = element("dashboard", settings + element("constraints", constraints));
    String users =
        user(DASHBOARD, "dashboard", databases)
            + user(INGESTER, "default", databases)
            + user(SCHEMA, "default", databases)
            + teams.stream().map(team -> teamUser(team, databases)).collect(joining());
    return element("profiles", profile) + element("users", users);
  }

  /** The statements of teams.sql that are not row policies, for an administrator to run. */
  public static List<String> teamConstraints(String database) {
    return Pattern.compile("(?m)^ALTER [^;]+")
        .matcher(script("teams.sql"))
        .results()
        .map(found -> found.group().replace("fdb_profiles", database))
        .toList();
  }

  private static String teamUser(String team, String... databases) {
    String tables =
        ROW_POLICY
            .matcher(script("teams.sql"))
            .results()
            .map(found -> element(found.group(1), element("filter", found.group(2))))
            .collect(joining());
    String filters = Stream.of(databases).map(name -> element(name, tables)).collect(joining());
    return element(
        "team_" + team, rights(INGESTER, "default", databases) + element("databases", filters));
  }

  private static String user(String role, String profile, String... databases) {
    return element(role, rights(role, profile, databases));
  }

  private static String rights(String role, String profile, String... databases) {
    String suffix = " TO " + role + ";";
    StringBuilder grants = new StringBuilder();
    for (String line : Splitter.on('\n').split(script("roles.sql"))) {
      if (line.endsWith(suffix)) {
        for (String database : databases) {
          grants.append(
              element("query", line.replace(suffix, "").replace("fdb_profiles", database)));
        }
      }
    }
    return "<password/>" + element("profile", profile) + element("grants", grants);
  }

  private static String script(String name) {
    try {
      return Files.readString(Path.of(System.getProperty("fdblens.root"), "clickhouse", name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String element(String name, CharSequence content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }
}
