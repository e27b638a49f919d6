package io.fdblens.core.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import com.clickhouse.client.api.Client;
import com.clickhouse.client.api.CompressionMethod;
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
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/**
 * A connection to one database, which many threads may use. Every call has a timeout, none is
 * retried here, and each failure is a {@link Problem}. A parameter is a string, bytes, a number or
 * a collection of these, and fills a {@code {name:Type}} placeholder on the server.
 */
public final class ClickHouse implements AutoCloseable {
  /** A parameter whose key starts with this is instead a setting of its statement. */
  public static final String SETTING = "SET ";

  /** The reason of the problem when a proxy refuses a request for its size. */
  public static final String TOO_LARGE = "RequestTooLarge";

  private static final int TIMEOUT_SECONDS = 60;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Map<String, String> settings;
  private final long timeoutSeconds;
  private volatile Endpoint endpoint;
  private volatile Client client;

  public ClickHouse(Endpoint endpoint) {
    this(endpoint, Map.of());
  }

  /** Sends the settings with every request. */
  public ClickHouse(Endpoint endpoint, Map<String, String> settings) {
    this(endpoint, settings, Duration.ofSeconds(TIMEOUT_SECONDS));
  }

  /** The timeout is how long to wait for an answer. */
  public ClickHouse(Endpoint endpoint, Map<String, String> settings, Duration timeout) {
    this.endpoint = endpoint;
    this.settings = settings;
    this.timeoutSeconds = timeout.toSeconds();
    this.client = connect();
  }

  private Client connect() {
    Client.Builder builder =
        new Client.Builder()
            .addEndpoint(endpoint.url())
            .setUsername(endpoint.user())
            .setPassword(endpoint.password())
            .setDefaultDatabase(endpoint.database())
            .setClientName("fdblens")
            .setConnectTimeout(5, SECONDS)
            .setConnectionRequestTimeout(TIMEOUT_SECONDS, SECONDS)
            .setSocketTimeout(timeoutSeconds, SECONDS)
            .setKeepAliveTimeout(2, SECONDS)
            .setMaxRetries(0)
            .compressionMethod(CompressionMethod.LZ4)
            .compressServerResponse(false);
    settings.forEach(builder::serverSetting);
    if (endpoint.caPem() != null) {
      builder.setSSLContext(PrivateCa.trusting(endpoint.caPem()));
    }
    return builder.build();
  }

  /** Its URL ends in a slash if a proxy has redirected it there. */
  public Endpoint endpoint() {
    return endpoint;
  }

  /** Reads an answer as it arrives. */
  public interface Reader<T> {
    T read(InputStream answer) throws IOException;
  }

  /** Each row is an object. ClickHouse may write a 64-bit integer as text, so use asLong(). */
  public List<JsonNode> query(String sql, Map<String, ?> parameters) {
    return rows(sql, parameters, new QuerySettings());
  }

  /** Needs no database, for a question about the server. */
  List<JsonNode> queryServer(String sql, Map<String, ?> parameters) {
    return rows(sql, parameters, new QuerySettings().setDatabase("system"));
  }

  /**
   * Returns the one row of a query about the server. It closes its connection, so a load balancer
   * may send the next such query to another server.
   */
  JsonNode queryAnyServer(String sql, Map<String, ?> parameters) {
    QuerySettings once =
        new QuerySettings().setDatabase("system").httpHeader("Connection", "close");
    return rows(sql, parameters, once).get(0);
  }

  private List<JsonNode> rows(String sql, Map<String, ?> parameters, QuerySettings settings) {
    return run(
        sql,
        parameters,
        settings.setFormat(ClickHouseFormat.JSONEachRow),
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
    InsertSettings settings =
        new InsertSettings().serverSetting("async_insert", "0").compressClientRequest(true);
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

  @Override
  public void close() {
    client.close();
  }

  private <T> T run(
      String sql, Map<String, ?> parameters, QuerySettings settings, Reader<T> reader) {
    // An error then arrives as an error, and never in the middle of the rows.
    settings.serverSetting("wait_end_of_query", "1");
    bind(parameters, settings::serverSetting);
    Callable<T> request =
        () -> {
          try (QueryResponse response = client.query(sql, settings).get()) {
            return reader.read(response.getInputStream());
          }
        };
    try {
      return call(request);
    } catch (Problem problem) {
      if (!problem.reason().equals(ClientErrors.REDIRECTED)) {
        throw problem;
      }
      addSlash();
      return call(request);
    }
  }

  /** nginx redirects /path to /path/, and a redirected request loses its body. */
  private synchronized void addSlash() {
    if (!endpoint.url().endsWith("/")) {
      Client redirected = client;
      endpoint = endpoint.withUrl(endpoint.url() + "/");
      client = connect();
      redirected.close();
    }
  }

  private <T> T call(Callable<T> request) {
    try {
      return request.call();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ClientErrors.explain(e, endpoint);
    } catch (Exception e) {
      throw ClientErrors.explain(e, endpoint);
    }
  }

  private static void bind(Map<String, ?> parameters, BiConsumer<String, String> setting) {
    parameters.forEach(
        (name, value) ->
            setting.accept(
                name.startsWith(SETTING) ? name.substring(SETTING.length()) : "param_" + name,
                escaped(value)));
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
}
