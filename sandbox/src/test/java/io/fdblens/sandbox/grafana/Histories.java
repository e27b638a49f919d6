package io.fdblens.sandbox.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.ingester.run.IngestConfig;
import io.fdblens.ingester.run.Ingester;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.Roles;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One database for the whole run, with the clusters {@code release}, {@code tour} and {@code wrap}
 * from the captures. Each step uses the shipped role that is meant for it.
 */
final class Histories {
  static final String DATABASE = "fdb_profiles";

  private static final List<String> ODD_PREFIXES =
      List.of("/users/o'brien\\\\", "/users/Zo\\xc3\\xab", "/users/line\\x0a");

  static final Instant ORIGIN = Instant.parse("2026-06-01T00:00:00Z");

  /** All of release-2, and the pause between its phases. */
  static final Instant START = Instant.ofEpochSecond(1798882900);

  static final Instant RELEASE = Instant.ofEpochSecond(1798883005);
  static final Instant END = Instant.ofEpochSecond(1798883110);

  private static final Supplier<LocalClickHouse> SERVER = Suppliers.memoize(Histories::start);

  /** Grafana's driver sends this setting with every query. */
  private static final Supplier<ClickHouse> DASHBOARD =
      Suppliers.memoize(
          () -> new ClickHouse(endpoint(Roles.DASHBOARD), Map.of("max_execution_time", "35")));

  private static final Set<String> RECORDED = new HashSet<>();

  private Histories() {}

  static Endpoint endpoint(String user) {
    return endpoint(SERVER.get(), user);
  }

  static ClickHouse dashboard() {
    return DASHBOARD.get();
  }

  static List<JsonNode> query(String sql) {
    return dashboard().query(sql, Map.of());
  }

  static void ingest(Endpoint endpoint, String cluster, Path capture, Spec spec) {
    try (KeySpace keys = new CaptureFile(capture)) {
      new Ingester(IngestConfig.once(cluster, endpoint, spec), keys).run();
    }
  }

  /** Stores a made-up cluster, whose prefix /app is configured. Version 0 is at {@link #ORIGIN}. */
  static void invent(String cluster, Consumer<CaptureBuilder> play) {
    invent(cluster, 1, play);
  }

  /** A later capture of one cluster needs another seed, or its records repeat the earlier ids. */
  static void invent(String cluster, long seed, Consumer<CaptureBuilder> play) {
    try (ScratchDirectory directory = ScratchDirectory.temporary()) {
      Path file = directory.file("invented.fdbkv.gz");
      try (CaptureBuilder capture = new CaptureBuilder(file, ORIGIN.getEpochSecond(), seed)) {
        play.accept(capture);
      }
      Spec spec = Specs.config(Map.of("prefixes", List.of("/app")));
      ingest(endpoint(Roles.INGESTER), cluster, file, spec);
    }
  }

  /** Stores a capture under its own name, unless it is there already, and returns that name. */
  static synchronized String recorded(String name) {
    if (RECORDED.add(name)) {
      ingest(endpoint(Roles.INGESTER), name, capture(name), Spec.defaults());
    }
    return name;
  }

  static Path capture(String name) {
    return Checkout.file("captures/" + name + ".fdbkv.gz");
  }

  private static Endpoint endpoint(LocalClickHouse server, String user) {
    return new Endpoint(server.url(), DATABASE, user, "", null);
  }

  private static LocalClickHouse start() {
    Servers.assume(LocalClickHouse.class);
    ScratchDirectory directory = ScratchDirectory.temporary();
    LocalClickHouse server =
        LocalClickHouse.start(
            directory.path(),
            LocalClickHouse.Options.defaults().withUsersXml(Roles.usersXml(DATABASE)));
    Runnable stop =
        () -> {
          server.close();
          directory.close();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    Schema.migrate(endpoint(server, Roles.SCHEMA), Topology.SINGLE);
    Endpoint ingester = endpoint(server, Roles.INGESTER);
    ingest(ingester, "release", capture("release-2"), Spec.defaults());
    ingest(ingester, "tour", capture("tour-7.3"), Specs.config(Map.of("prefixes", ODD_PREFIXES)));
    ingest(ingester, "wrap", capture("wrap-1"), Spec.defaults());
    ingest(ingester, "wrap", capture("wrap-2"), Spec.defaults());
    return server;
  }
}
