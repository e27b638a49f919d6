title: Which servers are busy?
variables: [prefix, pattern, name, shape, tenant, operation, datacenter, key]
rows:
  - - use: notices
  - - title: Queries by server
      description: Reads a second, as the ten busiest storage servers count them. That includes clients that are not profiled.
      kind: lines
      sql: SELECT time, server, query_rate AS Value FROM server_series($window) ORDER BY time
      unit: ops
    - title: Mutations by server
      description: Mutations a second, as the ten busiest storage servers count them.
      kind: lines
      sql: SELECT time, server, mutation_rate AS Value FROM server_series($window) ORDER BY time
      unit: ops
    - title: Queue by server
      description: What each has taken from the logs and not yet made durable. Ratekeeper slows the cluster near 1 GB.
      kind: lines
      sql: SELECT time, server, queue_bytes AS Value FROM server_series($window) ORDER BY time
      unit: decbytes
  - - title: Hot servers
      description: >-
        Sampled accesses, laid on the shard map as it was at their time. A read is divided among the replicas, and a
        write counts on each. The key and transaction are the commonest on the server.
      columns: [server, count_share, rate, sampled, write_share, key_text, transaction]
      from: hot_servers($scope, top = 25) WHERE sampled > 0
  - - title: Who uses the busiest server
      description: The first server above. A key with 1% of its load has its own row, and the others are summed by pattern.
      columns: [transaction, kind, pattern, key_text, count_share, rate, byte_rate, sampled, example_id]
      from: server_traffic($scope, server = '', top = 25)
      links: [attempt]
  - - title: Hot shards
      description: A shard that moved has a row for each team that it was on. A range read counts where it begins.
      columns: [shard_text, servers, count_share, rate, sampled, write_share, began]
      from: hot_shards($scope, top = 25)
  - - title: Share of traffic that profiling sees
      description: >-
        Our estimates beside the cluster's own counters. Well under 100% means that some clients are not profiled. There is
        no share below 50 transactions a second.
      sql: >-
        SELECT attempt_share AS "Attempts seen", share_error AS Error, attempt_rate AS "Estimated attempts/s",
        cluster_attempt_rate AS "Counted attempts/s", commit_share AS "Commits seen", commit_rate AS "Estimated commits/s",
        cluster_commit_rate AS "Counted commits/s"
        FROM profiled_share($window)
      height: 4
      model:
        fieldConfig:
          overrides:
            - {matcher: {id: byRegexp, options: "Error|Attempts seen|Commits seen"}, properties: [{id: unit, value: percentunit}]}
            - {matcher: {id: byRegexp, options: ".*/s"}, properties: [{id: unit, value: ops}]}
