# The questions of `fdblens report`. Each selects its `columns` `from` a view. $window and $scope stand for a view's first
# arguments, without and with the filters.
#
#   layout    table by default. Charts appear in HTML only
#   chapter   starts a chapter of the HTML
#   brief     the columns that fit a terminal, where those in `below` get a line each
#   unseen    further columns, which only JSON shows
#   optional  leaves the section out if it has no rows
#   when      a query that must give a row or else the section has none, and is not asked for
#   measure   keeps only that measure's rows
#   key       whether the filter --key is `refused` by the view, which leaves the section out, `taken` or `needed`
#   filter    the filter that takes a row's subject or first column. A column `filter` says it for each row
#   next      ends the text with the commands for the first row
- {id: notices, title: Status, layout: notices, key: taken, columns: [level, message], from: notices($scope)}
- id: operations
  title: Operations
  layout: figures
  columns: [load, rate, estimate, sampled, error_share, p99]
  from: load_by($scope, dimension = 'all')
- id: attempts
  title: Attempts
  layout: figures
  columns: [attempt_rate, commit_rate, conflict_rate, conflict_share, p99, read_byte_rate, write_byte_rate]
  from: outcomes($scope)
- id: findings
  chapter: What is wrong, and since when?
  title: Findings
  layout: findings
  key: taken
  about: The costliest first. Cost is the clients' time that it takes, in the unit of Load, with 10 MB counted as a second.
  columns: [severity, finding, subject, evidence, sampled, advice, example_id, cost, cost_share, during, began, ended, name, shape,
    tenant, pattern, winner, contention]
  unseen:
    - example_time
    - >-
      multiIf(subject = name, 'name', subject = shape, 'shape', subject = pattern OR subject = concat(tenant, ': ', pattern), 'pattern',
      finding IN ('Contended range', 'Large scans', 'Hot key', 'Hot range', 'Hot atomic counter'), 'key', '') AS filter
  from: findings($scope)
- id: key_users
  title: Transactions that use these keys
  about: Beyond 15 minutes, the counts of rarely used keys are rough estimates.
  key: needed
  columns: [transaction, kind, count_share, estimate, sampled, rate, byte_rate, example_id]
  brief: [count_share, rate, sampled, kind, example_id, transaction]
  unseen: [filter, example_time]
  next: true
  from: key_users($scope) LIMIT $top
- id: duration_over_time
  title: Duration of attempts
  about: From the first request to the end of the last, with the time spent idle in the client.
  layout: lines
  columns: [time, measure, duration]
  from: attempt_series($scope, detail = 'chart') ARRAY JOIN ['p99', 'median'] AS measure, [p99, p50] AS duration
- id: outcomes_over_time
  title: Commits against conflicts
  about: Estimated attempts a second.
  layout: stack
  columns: [time, outcome, rate]
  from: outcome_series($scope)
- id: timeline
  title: Timeline
  about: Each row is the time up to the next, with its slowest attempt. Time that history does not cover has no rates.
  columns: [time, attempt_rate, load, conflict_rate, read_byte_rate, write_byte_rate, p50, p99, longest, sampled, example_id]
  brief: [time, attempt_rate, load, conflict_rate, read_byte_rate, write_byte_rate, p50, p99, slowest_id]
  unseen: [step, example_time, example_id AS slowest_id]
  filter: time
  from: attempt_series($scope, detail = 'table') QUALIFY time BETWEEN minIf(time, sampled > 0) OVER () AND maxIf(time, sampled > 0) OVER ()
- id: slowest_attempts
  title: Slowest attempts
  about: A kind of transaction offers its slowest of each period of 10 s to an hour, so close runners-up may be missing.
  columns: [transaction, size AS duration, outcome, example_time, example_id]
  brief: [duration, example_time, example_id, outcome, transaction]
  unseen: [filter]
  next: true
  from: extreme_attempts($scope, rank_by = 'duration', top = $top)

- id: load_over_time
  chapter: What is loading the database?
  title: Load by pattern
  about: The series add up to the whole.
  layout: stack
  columns: [time, name AS subject, load]
  from: load_series($scope, dimension = 'pattern')
- id: names
  title: Transactions by Load
  about: A name is the debug identifier with its ids taken out.
  optional: true
  columns: [subject AS name, load, load_share, trend, estimate, margin, sampled, mean, p99, idle_share, conflict_share]
  brief: [load, load_share, estimate, sampled, p99, idle_share, name]
  filter: name
  from: attempts_by($scope, dimension = 'name') QUALIFY max(subject != '(none)') OVER () ORDER BY load_share DESC, subject LIMIT $top
- id: shapes
  title: Shapes by Load
  about: A shape is the operations and key patterns of an attempt.
  columns: [subject AS shape, load, load_share, trend, estimate, margin, sampled, mean, p99, conflict_share]
  brief: [load, load_share, estimate, sampled, p99, shape]
  filter: shape
  from: attempts_by($scope, dimension = 'shape') LIMIT $top
- id: patterns
  title: Patterns by Load
  about: A pattern is a key with its ids taken out. (no key) is getting a read version.
  columns: [name AS pattern, load, load_share, trend, estimate, sampled, mean, p95, p99, longest, sampled_errors]
  brief: [load, load_share, estimate, sampled, p99, pattern]
  filter: pattern
  from: load_by($scope, dimension = 'pattern') LIMIT $top
- id: prefixes
  title: Prefixes by Load
  columns: [name AS prefix, load, load_share, trend, estimate, sampled, mean, p95, p99, longest, sampled_errors]
  brief: [load, load_share, estimate, sampled, p99, prefix]
  filter: prefix
  from: load_by($scope, dimension = 'prefix') LIMIT $top
- id: tenants
  title: Tenants by Load
  when: SELECT 1 FROM tenants($window) WHERE tenant != '(none)' LIMIT 1
  optional: true
  columns: [subject AS tenant, load, load_share, trend, estimate, sampled, p99, conflict_share, read_byte_rate, write_byte_rate]
  brief: [load, load_share, estimate, sampled, p99, conflict_share, tenant]
  filter: tenant
  from: attempts_by($scope, dimension = 'tenant') QUALIFY max(subject != '(none)') OVER () ORDER BY load_share DESC, subject LIMIT $top
- id: priorities
  title: Priorities by Load
  optional: true
  columns: [subject AS priority, load, load_share, trend, estimate, sampled, p99, read_byte_rate, write_byte_rate]
  brief: [load, load_share, estimate, read_byte_rate, write_byte_rate, priority]
  from: attempts_by($scope, dimension = 'priority') QUALIFY max(subject != 'default') OVER () ORDER BY load_share DESC, subject
- id: latency_over_time
  title: p99 latency by operation
  about: As the client saw it.
  layout: lines
  columns: [time, operation, latency]
  from: latency_series($scope, percentile = 99)
- id: latency_distribution
  title: Latency distribution
  about: A bar runs from half its label up to its label.
  layout: bars
  columns: [below, count_share]
  from: latency_distribution($scope)

- id: transaction_bytes
  chapter: What moves the most bytes?
  title: Transactions by bytes
  about: By name, or else by shape. Written bytes include those of failed commits.
  columns: [subject AS transaction, read_byte_rate, read_byte_share, mean_read_bytes, write_byte_rate, write_byte_share,
    mean_write_bytes, sampled]
  brief: [read_byte_rate, read_byte_share, write_byte_rate, write_byte_share, transaction]
  unseen: [filter]
  from: >-
    attempts_by($scope, dimension = 'transaction')
    ORDER BY greatest(read_byte_share, write_byte_share) DESC, subject LIMIT $top
- id: pattern_bytes
  title: Patterns by bytes
  columns: [name AS pattern, read_byte_rate, read_byte_share, write_byte_rate, write_byte_share, sampled]
  brief: [read_byte_rate, read_byte_share, write_byte_rate, write_byte_share, pattern]
  filter: pattern
  from: bytes_by($scope, dimension = 'pattern') LIMIT $top
- id: scan_bytes
  title: Scans by bytes
  about: A scan counts once, however many fetches it took. Shares are of the bytes of all scans.
  columns: [key_text, byte_rate, byte_share, mean_bytes, estimate, sampled, mean, example_id]
  brief: [byte_rate, byte_share, mean_bytes, sampled, key_text]
  unseen: &key [example_time, tenant, hex(key) AS key_hex]
  key: taken
  filter: key
  from: ranked_keys($scope, kind = 'scan', rank_by = 'bytes', top = $top)

- id: key_space
  chapter: Are we creating hot spots?
  title: Key space over time
  about: >-
    Estimated accesses a second, with keys in byte order. An orange row is one key. A blue row is all keys
    up to the next row together, so it can be dark with no hot key in it. A diagonal is ever-increasing keys.
  layout: heatmap
  columns: [time, band, rate]
  unseen: [pooled]
  key: taken
  from: key_space($scope, kind = 'all')
- id: hot_reads
  title: Hot read keys
  columns: [key_text, count_share, cumulative_share, estimate, sampled, rate, mean, example_id]
  brief: &hot [count_share, estimate, sampled, key_text]
  unseen: *key
  key: taken
  filter: key
  from: ranked_keys($scope, kind = 'read', rank_by = 'accesses', top = $top)
- id: hot_writes
  title: Hot write keys
  columns: [key_text, count_share, cumulative_share, estimate, sampled, rate, atomic_share, example_id]
  brief: *hot
  unseen: *key
  key: taken
  filter: key
  from: ranked_keys($scope, kind = 'write', rank_by = 'accesses', top = $top)
- id: hot_scans
  title: Hot scanned ranges
  columns: [key_text, count_share, cumulative_share, estimate, sampled, byte_rate, mean, example_id]
  brief: *hot
  unseen: *key
  key: taken
  filter: key
  from: ranked_keys($scope, kind = 'scan', rank_by = 'accesses', top = $top)

- id: hot_servers
  chapter: Which servers are busy?
  title: Hot servers
  about: >-
    Sampled accesses, laid on the shard map as it was at their time. A read is divided among the replicas, and a write
    counts on each. Queries and mutations are the server's own counts, of all clients.
  when: &placed SELECT 1 FROM mapped_span($window) WHERE exists
  optional: true
  key: taken
  columns: [server, count_share, rate, sampled, write_share, query_rate, mutation_rate, key_text AS commonest_key, transaction]
  brief: [count_share, rate, sampled, query_rate, mutation_rate, server]
  below: [commonest_key, transaction]
  unseen: [zone, pattern, share_error, cpu, disk_busy, queue_bytes]
  from: hot_servers($scope, top = $top)
- id: server_traffic
  title: Who uses the busiest server
  about: A key with 1% of the server's load has its own row, and the others are summed by pattern.
  when: *placed
  optional: true
  key: taken
  columns: ["if(key_text = '', pattern, key_text) AS key_or_pattern", transaction, kind, count_share, rate, byte_rate, sampled, example_id]
  brief: [count_share, rate, sampled, kind, key_or_pattern]
  below: [transaction]
  unseen: [example_time, "if(key_text = '', 'pattern', 'key') AS filter"]
  from: server_traffic($scope, server = '', top = $top)
- id: hot_shards
  title: Hot shards
  about: A shard that moved has a row for each team that it was on. A range read counts where it begins.
  when: *placed
  optional: true
  key: taken
  columns: [shard_text, servers, count_share, rate, sampled, write_share, key_text AS commonest_key, began]
  brief: [count_share, rate, sampled, began, shard_text]
  below: [servers, commonest_key]
  unseen: [ended, pattern, transaction]
  from: hot_shards($scope, top = $top)
- id: profiled_share
  title: Share of traffic that profiling sees
  about: The estimates beside the cluster's own counters, whatever the filters. Well under 100% means that some clients are not profiled.
  when: *placed
  optional: true
  columns: [attempt_share, attempt_rate, cluster_attempt_rate, commit_share, commit_rate, cluster_commit_rate]
  unseen: [share_error, counted_seconds]
  from: profiled_share($window) WHERE attempt_share IS NOT NULL

- id: contended_patterns
  chapter: Where do conflicts come from?
  title: Contended patterns
  about: A queue or a log has its conflicts on many ranges of one pattern.
  columns: [pattern, contention, distinct_ranges, count_share, estimate, sampled, rate, wasted, example_id]
  brief: [count_share, estimate, sampled, wasted, distinct_ranges, contention, pattern]
  unseen: [example_time]
  key: taken
  filter: pattern
  from: contended_patterns($scope, rank_by = 'conflicts') LIMIT $top
- id: contended_ranges
  title: Contended ranges
  about: Where no winner was seen, the range to blame is inferred.
  columns: [key_text, count_share, estimate, margin, sampled, rate, wasted, witnessed_share, example_id]
  brief: [count_share, estimate, sampled, wasted, witnessed_share, key_text]
  unseen: *key
  key: taken
  filter: key
  from: contended_ranges($scope, rank_by = 'conflicts', top = $top)
- id: conflict_pairs
  title: Losers and winners
  about: The counts are of all the pair's ranges. At a low sample rate most winners are not sampled.
  columns: [key_text AS commonest_key, losing_transaction, winning_transaction, distinct_ranges, count_share, estimate, sampled, wasted, example_id]
  brief: [count_share, sampled, distinct_ranges, commonest_key]
  below: [losing_transaction, winning_transaction]
  unseen: [example_time, tenant, hex(key) AS key_hex, name, shape, winner_name, winner]
  key: taken
  filter: key
  from: conflict_pairs($scope, rank_by = 'conflicts') LIMIT $top
- id: errors
  title: Errors
  columns: [error, operation, estimate, sampled, rate]
  brief: [estimate, sampled, operation, error]
  from: errors_by_name($scope)

- id: gaps
  chapter: Is the history whole?
  title: History loss
  columns: [from_time, to_time, reason, estimated_records]
  key: taken
  from: gaps($window) LIMIT 500
- id: suggested_prefixes
  title: Prefixes worth configuring
  about: Add an entry to prefixes in the resource, and its keys rank together.
  optional: true
  columns: [entry, count_share, sampled]
  brief: [count_share, sampled, entry]
  from: suggested_prefixes($scope)
