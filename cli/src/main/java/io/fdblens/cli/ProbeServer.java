package io.fdblens.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.MultiCollector;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Serves /metrics, /livez and /readyz until the process ends. */
final class ProbeServer {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  ProbeServer(MeterFilter... filters) {
    Stream.of(filters).forEach(registry.config()::meterFilter);
    new JvmMemoryMetrics().bindTo(registry);
  }

  void add(MultiCollector collector) {
    registry.getPrometheusRegistry().register(collector);
  }

  MeterRegistry registry() {
    return registry;
  }

  /** A probe answers 200, or 503 with its problem. With no host, the address is on loopback. */
  void serve(
      String address, Supplier<Optional<Problem>> dead, Supplier<Optional<Problem>> unready) {
    HttpServer server = bind(address);
    server.createContext("/metrics", exchange -> answer(exchange, 200, registry.scrape()));
    server.createContext("/livez", exchange -> answer(exchange, dead.get()));
    server.createContext("/readyz", exchange -> answer(exchange, unready.get()));
    server.setExecutor(Executors.newFixedThreadPool(4));
    server.start();
  }

  private static HttpServer bind(String address) {
    try {
      HostAndPort at = HostAndPort.fromString(address);
      String host = at.getHost().isEmpty() ? "127.0.0.1" : at.getHost();
      return HttpServer.create(new InetSocketAddress(host, at.getPort()), 0);
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new Problem(BadInput.USAGE, "--listen takes HOST:PORT, such as 127.0.0.1:8080", e);
    } catch (IOException e) {
      throw new Problem("ListenFailed", "cannot listen on " + address + ": " + e.getMessage(), e);
    }
  }

  private static void answer(HttpExchange exchange, Optional<Problem> problem) throws IOException {
    answer(
        exchange,
        problem.isEmpty() ? 200 : 503,
        problem.map(p -> p.reason() + ": " + p.getMessage()).orElse("ok") + "\n");
  }

  private static void answer(HttpExchange exchange, int status, String text) throws IOException {
    try (exchange) {
      byte[] body = text.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
