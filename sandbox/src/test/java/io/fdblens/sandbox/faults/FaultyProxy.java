package io.fdblens.sandbox.faults;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.MoreExecutors;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.engine.Machine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands between an ingester and a local ClickHouse, and does to inserts what a plan says. */
final class FaultyProxy implements AutoCloseable {
  private static final Pattern INSERT = Pattern.compile("INSERT[ +]INTO[ +]+(\\w+)");
  private static final Set<String> OWN_HEADERS =
      Set.of("connection", "content-length", "date", "host", "keep-alive", "transfer-encoding");

  /** About how long an insert takes. */
  private static final int WORK_MILLIS = 60;

  final Multiset<String> inserts = ConcurrentHashMultiset.create();
  final Multiset<Fault> injected = ConcurrentHashMultiset.create();

  private final LocalClickHouse target;
  private final FaultPlan plan;
  private final Runnable killIngester;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final AtomicInteger underWay = new AtomicInteger();
  private final List<Held> held = new ArrayList<>();
  private final List<CompletableFuture<?>> sent = new CopyOnWriteArrayList<>();

  /** It is sent together with the insert into its table that reaches this count. */
  private record Held(HttpRequest request, String table, int until) {}

  FaultyProxy(LocalClickHouse target, FaultPlan plan, Runnable killIngester) throws IOException {
    this.target = target;
    this.plan = plan;
    this.killIngester = killIngester;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  String url() {
    return "http://" + Machine.LOOPBACK + ":" + server.getAddress().getPort();
  }

  /** Returns when no fault is under way, so ClickHouse is up and no kill is still to come. */
  void awaitCalm() {
    await().atMost(Duration.ofMinutes(3)).until(() -> underWay.get() == 0);
  }

  /** Closing an exchange that has no answer breaks its connection. */
  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readAllBytes();
      HttpRequest request = request(exchange, body);
      Matcher insert = INSERT.matcher(request.uri().getQuery() + new String(body, ISO_8859_1));
      if (insert.find()) {
        String table = insert.group(1);
        inserts.add(table);
        sendHeld(one -> inserts.count(one.table()) >= one.until());
        Optional<Fault> fault = plan.next(table);
        if (fault.isPresent()) {
          underWay.incrementAndGet();
          injected.add(fault.get());
          try {
            inflict(fault.get(), table, request);
          } finally {
            underWay.decrementAndGet();
          }
          return;
        }
      }
      HttpResponse<byte[]> reply = send(request).join();
      if (reply != null) {
        answer(exchange, reply);
      }
    }
  }

  private void inflict(Fault fault, String table, HttpRequest request) {
    switch (fault) {
      case REQUEST_DROPPED -> {}
      case REPLY_LOST -> send(request).join();
      case INGESTER_KILLED -> {
        if (plan.draw(4) > 0) {
          sendAndPause(request);
        }
        killIngester.run();
      }
      case REQUEST_LATE -> {
        killIngester.run();
        // Half of them race the insert that replaces them.
        int later = plan.draw(2) == 0 ? 1 : 2 + plan.draw(20);
        synchronized (held) {
          held.add(new Held(request, table, inserts.count(table) + later));
        }
      }
      case SERVER_KILLED -> {
        sendAndPause(request);
        target.restart();
      }
    }
  }

  private void sendAndPause(HttpRequest request) {
    sent.add(send(request));
    sleepUninterruptibly(Duration.ofMillis(plan.draw(WORK_MILLIS)));
  }

  private void sendHeld(Predicate<Held> due) {
    synchronized (held) {
      held.removeIf(one -> due.test(one) && sent.add(send(one.request())));
    }
  }

  /** The reply is null if the server is down. */
  private CompletableFuture<HttpResponse<byte[]>> send(HttpRequest request) {
    return client
        .sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
        .exceptionally(e -> null);
  }

  private HttpRequest request(HttpExchange exchange, byte[] body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(target.url() + exchange.getRequestURI()))
            .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
    copy(exchange.getRequestHeaders(), request::header);
    return request.build();
  }

  private static void answer(HttpExchange exchange, HttpResponse<byte[]> reply) throws IOException {
    copy(reply.headers().map(), exchange.getResponseHeaders()::add);
    exchange.sendResponseHeaders(reply.statusCode(), 0);
    exchange.getResponseBody().write(reply.body());
  }

  private static void copy(Map<String, List<String>> headers, BiConsumer<String, String> to) {
    headers.forEach(
        (name, values) -> {
          if (!OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
            values.forEach(value -> to.accept(name, value));
          }
        });
  }

  /** Delivers what is still held, and waits until ClickHouse has done with every request. */
  @Override
  public void close() {
    server.stop(0);
    MoreExecutors.shutdownAndAwaitTermination(threads, Duration.ofMinutes(4));
    sendHeld(one -> true);
    sent.forEach(CompletableFuture::join);
  }
}
