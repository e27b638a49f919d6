package io.fdblens.core.clickhouse;

import com.clickhouse.jdbc.ConnectionImpl;
import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;

/** Changes one node's schema through JDBC. Each failure is a problem. */
final class SchemaConnection implements AutoCloseable {
  /** One statement of an upgrade copies a whole table. */
  private static final Duration TIMEOUT = Duration.ofHours(6);

  private final Endpoint endpoint;
  private final Connection connection;

  /** Creates the database if it is missing. */
  SchemaConnection(Endpoint endpoint) {
    this.endpoint = endpoint;
    Properties properties = new Properties();
    properties.put("user", endpoint.user());
    properties.put("password", endpoint.password());
    properties.put("client_name", "fdblens");
    properties.put("connection_timeout", "5000");
    properties.put("socket_timeout", Long.toString(TIMEOUT.toMillis()));
    properties.put("retry", "0");
    properties.put("compress", "false");
    properties.put("use_server_time_zone", "false");
    properties.put("server_time_zone", "UTC");
    properties.put("use_time_zone", "UTC");
    properties.put("clickhouse_setting_enable_analyzer", "1");
    properties.put("clickhouse_setting_join_use_nulls", "0");
    properties.put("clickhouse_setting_async_insert", "0");
    properties.put("clickhouse_setting_wait_end_of_query", "1");
    if (endpoint.caPem() != null) {
      properties.put("ssl_context", PrivateCa.trusting(endpoint.caPem()));
    }
    try {
      // The driver takes the last part of the path for the database.
      String url = readable(endpoint.url()).replaceFirst("^(\\w+://[^/]+)/$", "$1");
      connection = new ConnectionImpl("jdbc:clickhouse:" + url + "/system", properties);
      execute("CREATE DATABASE IF NOT EXISTS " + endpoint.quotedDatabase());
      connection.setSchema(endpoint.database());
    } catch (SQLException | IOException e) {
      throw ClientErrors.explain(e, endpoint);
    }
  }

  /** The driver misreads the port after a host with an underscore, so it is given the address. */
  private static String readable(String url) throws IOException {
    URL parts = URI.create(url).toURL();
    if (!parts.getHost().contains("_")) {
      return url;
    }
    String address = InetAddresses.toUriString(InetAddress.getByName(parts.getHost()));
    return parts.getProtocol() + "://" + address + ":" + parts.getPort() + parts.getPath();
  }

  /** Returns the number of rows written. */
  long execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      // The braces in a view are ClickHouse's parameters, and not JDBC's escapes.
      statement.setEscapeProcessing(false);
      return statement.executeLargeUpdate(sql);
    } catch (SQLException e) {
      throw ClientErrors.explain(e, endpoint);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw ClientErrors.explain(e, endpoint);
    }
  }
}
