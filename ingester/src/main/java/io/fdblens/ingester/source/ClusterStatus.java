package io.fdblens.ingester.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What we use of FoundationDB's status document. A cluster in trouble leaves parts of it out.
 *
 * @param generation changes with each recovery, which starts the counts of transactions again
 */
public record ClusterStatus(
    long generation, @Nullable Transactions transactions, List<StorageServer> servers) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Running totals. Immediate priority is left out, since it is the cluster's own. */
  public record Transactions(long started, long committed) {}

  /** A running total, and its rate over the last five seconds. */
  public record Counter(long total, double perSecond) {
    static Counter of(JsonNode node) {
      return new Counter(node.path("counter").asLong(), node.path("hz").asDouble());
    }
  }

  /** The id is the first half of the server's UID. */
  public record StorageServer(
      long id,
      String address,
      Map<String, String> locality,
      Counter queries,
      Counter readBytes,
      Counter mutations,
      Counter writeBytes,
      double cpu,
      double diskBusy,
      long queueBytes) {}

  /** The document of a large cluster has megabytes, so only one process is held at a time. */
  static ClusterStatus parse(byte[] document) throws IOException {
    long generation = 0;
    Transactions transactions = null;
    List<StorageServer> servers = new ArrayList<>();
    try (JsonParser in = JSON.createParser(document)) {
      for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
        if (token == JsonToken.FIELD_NAME || token.isStructEnd()) {
          continue;
        }
        String path = in.getParsingContext().pathAsPointer().toString();
        if (path.equals("/cluster/generation")) {
          generation = in.getValueAsLong();
        } else if (path.equals("/cluster/workload")) {
          transactions = transactions(JSON.<JsonNode>readTree(in).path("transactions"));
        } else if (path.startsWith("/cluster/processes/")) {
          addServers(JSON.readTree(in), servers);
        } else if (!List.of("", "/cluster", "/cluster/processes").contains(path)) {
          in.skipChildren();
        }
      }
    }
    return new ClusterStatus(generation, transactions, servers);
  }

  private static @Nullable Transactions transactions(JsonNode counters) {
    return counters.has("started_default_priority") && counters.has("committed")
        ? new Transactions(
            Counter.of(counters.path("started_default_priority")).total()
                + Counter.of(counters.path("started_batch_priority")).total(),
            Counter.of(counters.path("committed")).total())
        : null;
  }

  private static void addServers(JsonNode process, List<StorageServer> servers) {
    Map<String, String> locality = new TreeMap<>();
    process
        .path("locality")
        .properties()
        .forEach(field -> locality.put(field.getKey(), field.getValue().asText("")));
    for (JsonNode role : process.path("roles")) {
      String id = role.path("id").asText();
      if (role.path("role").asText().equals("storage")
          && !role.path("tss").asBoolean()
          && role.has("total_queries")
          && id.matches("[0-9a-f]{16,32}")) {
        servers.add(
            new StorageServer(
                Long.parseUnsignedLong(id.substring(0, 16), 16),
                process.path("address").asText(),
                locality,
                Counter.of(role.path("total_queries")),
                Counter.of(role.path("bytes_queried")),
                Counter.of(role.path("mutations")),
                Counter.of(role.path("mutation_bytes")),
                process.at("/cpu/usage_cores").asDouble(),
                process.at("/disk/busy").asDouble(),
                Counter.of(role.path("input_bytes")).total()
                    - Counter.of(role.path("durable_bytes")).total()));
      }
    }
  }
}
