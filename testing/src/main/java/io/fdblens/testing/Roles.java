package io.fdblens.testing;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

  private Roles() {}

  /** For {@code withUsersXml}. Each user has a role's name, no password, and these databases. */
  public static String usersXml(String... databases) {
    String script = script();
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
            + user(SCHEMA, "default", databases);
    return element("profiles", profile) + element("users", users);
  }

  private static String user(String role, String profile, String... databases) {
    String suffix = " TO " + role + ";";
    StringBuilder grants = new StringBuilder();
    for (String line : Splitter.on('\n').split(script())) {
      if (line.endsWith(suffix)) {
        for (String database : databases) {
          grants.append(
              element("query", line.replace(suffix, "").replace("fdb_profiles", database)));
        }
      }
    }
    return element(role, "<password/>" + element("profile", profile) + element("grants", grants));
  }

  private static String script() {
    try {
      return Files.readString(Path.of(System.getProperty("fdblens.root"), "clickhouse/roles.sql"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String element(String name, CharSequence content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }
}
