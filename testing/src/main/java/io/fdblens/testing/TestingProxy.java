package io.fdblens.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.util.concurrent.MoreExecutors;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An HTTP proxy on loopback, in front of ClickHouse. A test decides what each request gets. */
public final class TestingProxy implements AutoCloseable {
  private static final Pattern INSERT = Pattern.compile("INSERT[ +]INTO[ +]+(\\w+)");
  private static final Set<String> OWN_HEADERS =
      Set.of("connection", "content-length", "date", "host", "keep-alive", "transfer-encoding");
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** The body has one character for each byte. */
  public record Request(String method, URI uri, Map<String, List<String>> headers, String body) {
    /** The table that it inserts into, or empty. */
    public String table() {
      Matcher insert =
          INSERT.matcher(uri.getQuery() + body.substring(0, Math.min(200, body.length())));
      return insert.find() ? insert.group(1) : "";
    }

    public boolean inserts(String table) {
      return table().equals(table);
    }

    /** The same request, for another database. */
    public Request inDatabase(String database) {
      Map<String, List<String>> changed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      changed.putAll(headers);
      changed.put("X-ClickHouse-Database", List.of(database));
      return new Request(method, uri, changed, body);
    }

    /** Sends it to the root of a server. The reply is {@link Reply#NONE} if that is down. */
    public Reply forward(String url) {
      HttpRequest.Builder request =
          HttpRequest.newBuilder(
                  URI.create(
                      url + "/" + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery())))
              .method(method, HttpRequest.BodyPublishers.ofString(body, ISO_8859_1));
      copy(headers, request::header);
      return CLIENT
          .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(ISO_8859_1))
          .thenApply(reply -> new Reply(reply.statusCode(), reply.headers().map(), reply.body()))
          .exceptionally(down -> Reply.NONE)
          .join();
    }
  }

  /** The body has one character for each byte. */
  public record Reply(int status, Map<String, List<String>> headers, String body) {
    /** Breaks the connection. */
    public static final Reply NONE = status(0);

    public static Reply status(int status) {
      return new Reply(status, Map.of(), "<html>" + status + "</html>");
    }

    public Reply replacing(String regex, String replacement) {
      return new Reply(status, headers, body.replaceAll(regex, replacement));
    }
  }

  public TestingProxy(Function<Request, Reply> handler) {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", exchange -> handle(exchange, handler));
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Closing an exchange that has no answer breaks its connection. */
  private static void handle(HttpExchange exchange, Function<Request, Reply> handler)
      throws IOException {
    try (exchange) {
      Reply reply =
          handler.apply(
              new Request(
                  exchange.getRequestMethod(),
                  exchange.getRequestURI(),
                  Map.copyOf(exchange.getRequestHeaders()),
                  new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1)));
      if (reply.status() != 0) {
        copy(reply.headers(), exchange.getResponseHeaders()::add);
        exchange.sendResponseHeaders(reply.status(), 0);
        exchange.getResponseBody().write(reply.body().getBytes(ISO_8859_1));
      }
    }
  }

  private static void copy(Map<String, List<String>> headers, BiConsumer<String, String> to) {
    headers.forEach(
        (name, values) -> {
          if (!OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
            values.forEach(value -> to.accept(name, value));
          }
        });
  }

  /** Waits for the requests under way. */
  @Override
  public void close() {
    server.stop(0);
    MoreExecutors.shutdownAndAwaitTermination(threads, Duration.ofMinutes(4));
  }
}
