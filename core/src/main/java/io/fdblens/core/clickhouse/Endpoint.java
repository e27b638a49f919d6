package io.fdblens.core.clickhouse;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in to it. */
public record Endpoint(
    String url, String database, String user, String password, @Nullable String caPem) {
  /** The form of a URL. Its groups are the scheme with the host, and the port. */
  public static final String URL =
      "^(https?://(?:[A-Za-z0-9_.-]+|\\[[0-9A-Fa-f:.]+\\]))"
          + "(:(?:[1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?"
          + "(?:/[A-Za-z0-9_./~%-]*)?$";

  /** A Secret or a file often ends in a line break, which is no part of the login. */
  public Endpoint {
    url = withPort(url);
    user = user.strip();
    password = password.replaceFirst("[\\r\\n]+$", "");
  }

  /** The message leaves out the URL, which may hold a password. */
  private static String withPort(String url) {
    Matcher parts = Pattern.compile(URL).matcher(url);
    if (!parts.matches()) {
      throw new Problem(
          BadInput.URL,
          "the ClickHouse URL must read like http://host:8123 or https://host:8443, with a port up to 65535 and no login or query");
    }
    return parts.group(2) != null
        ? url
        : parts.group(1) + (url.startsWith("https") ? ":443" : ":80") + url.substring(parts.end(1));
  }

  /** The default user, who has no password. */
  public static Endpoint open(String url, String database) {
    return new Endpoint(url, database, "default", "", null);
  }

  public Endpoint withUrl(String other) {
    return new Endpoint(other, database, user, password, caPem);
  }

  /** The database's name as it must stand in SQL. */
  String quotedDatabase() {
    return '`' + database.replace("\\", "\\\\").replace("`", "\\`") + '`';
  }

  /** Leaves out the password. */
  @Override
  public String toString() {
    return user + " at " + url + "/" + database;
  }
}
