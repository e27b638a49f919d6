package io.fdblens.core.clickhouse;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;

/**
 * How a database is spread over servers.
 *
 * @param cluster a name in the servers' {@code remote_servers}, or empty for one server
 * @param nodes the URL of every server, each of which gets the schema
 */
public record Topology(String cluster, boolean replicated, List<String> nodes) {
  public static final Topology SINGLE = new Topology("", false, List.of());

  public Topology {
    checkArgument(cluster.matches("[\\w.-]*"), "a cluster's name has letters, digits and _.- only");
    nodes = List.copyOf(nodes);
  }

  boolean distributed() {
    return !cluster.isEmpty();
  }

  /** The text that a database stores of its topology, so that a change can be refused. */
  String layout() {
    return distributed() ? (replicated ? "replicated " : "") + "cluster " + cluster : "one server";
  }
}
