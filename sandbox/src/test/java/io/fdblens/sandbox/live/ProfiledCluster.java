package io.fdblens.sandbox.live;

import static java.util.stream.Collectors.toSet;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ObjectArrays;
import io.fdblens.engine.Child;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.shop.ShopCommand;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;

/** A cluster with profiles in its buffer, and the packaged command pointed at it. */
record ProfiledCluster(LocalFoundationDb server, ScratchDirectory directory)
    implements AutoCloseable {
  private static final String BUFFER = "\\xff\\x02/fdbClientInfo/client_latency";
  private static final Pattern FIRST_CHUNK =
      Pattern.compile("/([0-9A-Za-z]{16})/\\\\x00\\\\x00\\\\x00\\\\x01.*?/(\\w+/)?'");

  static ConditionFactory eventually() {
    return await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(500))
        .ignoreExceptions();
  }

  static Set<String> storedIds(HistoryQueries history) {
    return history.query("SELECT transaction_id FROM transactions WHERE debug_id != ''").stream()
        .map(row -> row.get("transaction_id").asText())
        .collect(toSet());
  }

  /** Profiles the shop until the buffer has this many more of its attempts. */
  void addAttempts(int count) {
    server.fdbcli("profile client set 0.5 100MB");
    int wanted = attemptIds().size() + count;
    try (Child shop = ShopCommand.start(directory, server, "--rate=400", "--flush-every=1")) {
      eventually().until(() -> attemptIds().size() >= wanted);
      shop.kill();
    }
  }

  /** The ids of the shop's attempts, which all have a debug identifier, as fdbcli lists them. */
  Set<String> attemptIds() {
    return FIRST_CHUNK
        .matcher(keys())
        .results()
        .filter(key -> key.group(2) != null)
        .map(key -> key.group(1))
        .collect(toSet());
  }

  /** Every key in the buffer, as fdbcli lists them. */
  String keys() {
    return server.fdbcli(
        "option on READ_SYSTEM_KEYS; getrangekeys %s/ %s0 100000".formatted(BUFFER, BUFFER));
  }

  String flag() {
    return "--cluster-file=" + server.clusterFile();
  }

  Child start(Map<String, String> environment, String... arguments) {
    Map<String, String> whole = new HashMap<>(server.clientEnvironment());
    whole.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    whole.putAll(environment);
    return Checkout.fdblens(directory.newLog("fdblens"), whole, arguments);
  }

  String run(String... arguments) {
    return start(Map.of(), arguments).awaitSuccess("fdblens");
  }

  Child ingest(HistoryQueries into, Map<String, String> environment, String... arguments) {
    String[] first = {
      "ingest", "--clickhouse=" + into.server().url(), "--database=" + into.database()
    };
    return start(environment, ObjectArrays.concat(first, arguments, String.class));
  }

  @Override
  public void close() {
    server.close();
  }
}
