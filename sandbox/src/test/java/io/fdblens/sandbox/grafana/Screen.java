package io.fdblens.sandbox.grafana;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** What someone has chosen in Grafana: a time range and the variables' values. */
record Screen(Instant from, Instant to, Map<String, List<String>> values) {
  static final List<GrafanaQuery> QUERIES = GrafanaQuery.all();
  static final Screen RELEASE = of("release", Histories.START, Histories.END);

  static Screen of(String cluster, Instant from, Instant to) {
    return new Screen(from, to, Map.of("cluster", List.of(cluster)));
  }

  /** The whole of a cluster's history. */
  static Screen of(String cluster) {
    JsonNode span =
        Histories.query("FROM history_span(cluster = '" + cluster + "') SELECT *").get(0);
    return of(
        cluster,
        Instant.ofEpochSecond(span.get("first_second").asLong()),
        Instant.ofEpochSecond(span.get("last_second").asLong()));
  }

  Screen between(Instant start, Instant end) {
    return new Screen(start, end, values);
  }

  Screen typing(String variable, String... texts) {
    Map<String, List<String>> changed = new HashMap<>(values);
    changed.put(variable, List.of(texts));
    return new Screen(from, to, changed);
  }

  Screen choosing(String variable, String... names) {
    return typing(
        variable,
        Arrays.stream(names)
            .map(name -> HexFormat.of().withUpperCase().formatHex(name.getBytes(UTF_8)))
            .toArray(String[]::new));
  }

  String sql(GrafanaQuery query) {
    return query.expand(from, to, values);
  }

  /** The name reads {@code dashboard: title}. */
  String sql(String name) {
    return sql(QUERIES.stream().filter(one -> one.toString().equals(name)).collect(onlyElement()));
  }

  List<JsonNode> rows(String name) {
    return Histories.query(sql(name));
  }

  List<String> texts(String name, String column) {
    return rows(name).stream().map(row -> row.get(column).asText()).toList();
  }

  double sum(String name, String column) {
    return rows(name).stream().mapToDouble(row -> row.get(column).asDouble()).sum();
  }
}
