package io.fdblens.core.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import com.clickhouse.client.api.Client;
import com.clickhouse.client.api.DataStreamWriter;
import com.clickhouse.client.api.insert.InsertSettings;
import com.clickhouse.client.api.query.QueryResponse;
import com.clickhouse.client.api.query.QuerySettings;
import com.clickhouse.data.ClickHouseFormat;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fdblens.core.Problem;
import io.fdblens.core.keys.KeyText;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/**
 * One database. Safe for use by many threads. Every call has a timeout, none is retried here, and
 * each failure is a {@link Problem}. A parameter is a string, bytes, a number or a collection of
 * these, and fills a {@code {name:Type}} placeholder on the server.
 */
public final class ClickHouse implements AutoCloseable {
  /** The key of a parameter that is instead the insert's deduplication token. */
  public static final String TOKEN = "insert_deduplication_token";

  private static final int TIMEOUT_SECONDS = 60;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Endpoint endpoint;
  private final Client client;

  public ClickHouse(Endpoint endpoint) {
    this(endpoint, Map.of());
  }

  /** Sends the settings with every request. */
  public ClickHouse(Endpoint endpoint, Map<String, String> settings) {
    this.endpoint = endpoint;
    checkUrl(endpoint.url());
    Client.Builder builder =
        new Client.Builder()
            .addEndpoint(endpoint.url())
            .setUsername(endpoint.user())
            .setPassword(endpoint.password())
            .setDefaultDatabase(endpoint.database())
            .setClientName("fdblens")
            .setConnectTimeout(5, SECONDS)
            .setConnectionRequestTimeout(TIMEOUT_SECONDS, SECONDS)
            .setSocketTimeout(TIMEOUT_SECONDS, SECONDS)
            .setKeepAliveTimeout(2, SECONDS)
            .setMaxRetries(0)
            .compressServerResponse(false);
    settings.forEach(builder::serverSetting);
    if (endpoint.caPem() != null) {
      builder.setSSLContext(PrivateCa.trusting(endpoint.caPem()));
    }
    this.client = builder.build();
  }

  /** Reads an answer as it arrives. */
  public interface Reader<T> {
    T read(InputStream answer) throws IOException;
  }

  /** Each row is an object. ClickHouse may write a 64-bit integer as text, so use asLong(). */
  public List<JsonNode> query(String sql, Map<String, ?> parameters) {
    return query(
        sql,
        parameters,
        ClickHouseFormat.JSONEachRow,
        answer -> JSON.readerFor(JsonNode.class).<JsonNode>readValues(answer).readAll());
  }

  public <T> T query(
      String sql, Map<String, ?> parameters, ClickHouseFormat format, Reader<T> reader) {
    return run(sql, parameters, new QuerySettings().setFormat(format), reader);
  }

  public void execute(String sql, Map<String, ?> parameters) {
    run(sql, parameters, new QuerySettings(), InputStream::readAllBytes);
  }

  /** The target is what follows INSERT INTO: a table, or a table and a SELECT from input(). */
  public void insert(
      String target, Map<String, ?> parameters, ClickHouseFormat format, DataStreamWriter data) {
    InsertSettings settings = new InsertSettings().serverSetting("async_insert", "0");
    bind(parameters, settings::serverSetting);
    // A socket's timeout covers reads only, and a frozen server would block the write for ever.
    String id = UUID.randomUUID().toString();
    CompletableFuture<Boolean> sent = new CompletableFuture<>();
    var unused =
        sent.completeOnTimeout(false, 2 * TIMEOUT_SECONDS, TimeUnit.SECONDS)
            .thenAccept(inTime -> cancelUnless(inTime, id));
    try {
      call(
          () -> {
            client.insert(target, data, format, settings.setQueryId(id)).get().close();
            return target;
          });
    } finally {
      sent.complete(true);
    }
  }

  private void cancelUnless(boolean done, String id) {
    if (!done) {
      client.cancelTransportRequest(id);
    }
  }

  void createDatabase() {
    run(
        Sql.load("core/schema/create_database"),
        Map.of("database", endpoint.database()),
        new QuerySettings().setDatabase("system"),
        InputStream::readAllBytes);
  }

  @Override
  public void close() {
    client.close();
  }

  private <T> T run(
      String sql, Map<String, ?> parameters, QuerySettings settings, Reader<T> reader) {
    // An error then arrives as an error, and never in the middle of the rows.
    settings.serverSetting("wait_end_of_query", "1");
    bind(parameters, settings::serverSetting);
    return call(
        () -> {
          try (QueryResponse response = client.query(sql, settings).get()) {
            return reader.read(response.getInputStream());
          }
        });
  }

  private <T> T call(Callable<T> request) {
    try {
      return request.call();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failures.explain(e, endpoint);
    } catch (Exception e) {
      throw Failures.explain(e, endpoint);
    }
  }

  private static void bind(Map<String, ?> parameters, BiConsumer<String, String> setting) {
    parameters.forEach(
        (name, value) ->
            setting.accept(name.equals(TOKEN) ? name : "param_" + name, escaped(value)));
  }

  /** The server reads the same escapes as fdbcli writes. */
  private static String escaped(Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().map(ClickHouse::quoted).collect(joining(",", "[", "]"));
    }
    return KeyText.escape(value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8));
  }

  private static String quoted(Object item) {
    return item instanceof Number ? item.toString() : "'" + escaped(item).replace("'", "\\'") + "'";
  }

  /** The message leaves out the URL, which may hold a password. */
  private static void checkUrl(String url) {
    try {
      URI uri = new URI(url);
      if (List.of("http", "https").contains(String.valueOf(uri.getScheme()))
          && uri.getHost() != null
          && uri.getUserInfo() == null
          && uri.getQuery() == null) {
        return;
      }
    } catch (URISyntaxException e) {
      throw badUrl();
    }
    throw badUrl();
  }

  private static Problem badUrl() {
    return new Problem(
        "InvalidUrl",
        "the ClickHouse URL must read like http://host:8123 or https://host:8443, with no login or query in it");
  }
}
