package io.fdblens.core.clickhouse;

import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in to it. */
public record Endpoint(
    String url, String database, String user, String password, @Nullable String caPem) {
  /** A Secret or a file often ends in a line break, which is no part of the login. */
  public Endpoint {
    user = user.strip();
    password = password.replaceFirst("[\\r\\n]+$", "");
  }

  /** The default user, who has no password. */
  public static Endpoint open(String url, String database) {
    return new Endpoint(url, database, "default", "", null);
  }

  Endpoint withUrl(String other) {
    return new Endpoint(other, database, user, password, caPem);
  }

  /** Leaves out the password. */
  @Override
  public String toString() {
    return user + " at " + url + "/" + database;
  }
}
