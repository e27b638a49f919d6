# The questions of `fdblens report`. $window and $scope stand for a view's first arguments, without
# and with the filters. `brief` names the columns that fit a terminal. Charts appear in HTML only.
# An `optional` section is left out if it has no rows. One with a `measure` keeps only that measure's rows.
- {id: notices, title: Status, layout: notices, columns: [level, message], from: notices($scope)}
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
  title: Findings
  layout: findings
  about: The costliest first. Cost is the clients' time that it takes, in the unit of Load, with 10 MB counted as a second.
  columns: [severity, finding, subject, evidence, sampled, advice, example_id, cost, cost_share, during, began, ended, name, shape,
    tenant, pattern, winner, contention]
  from: findings($scope)

- id: load_over_time
  chapter: What is loading the database?
  title: Load by pattern
  about: "Load is the time that clients spent waiting, divided by the time that passed."
  layout: stack
  columns: [time, name AS subject, load]
  from: load_series($scope, dimension = 'pattern')
- id: outcomes_over_time
  title: Commits against conflicts
  about: Estimated attempts a second.
  layout: stack
  columns: [time, outcome, rate]
  from: outcome_series($scope)
- id: names
  title: Transactions by Load
  about: A name is the debug identifier with its ids taken out. Idle is the time with no request under way.
  optional: true
  columns: [subject AS name, load, load_share, trend, estimate, margin, sampled, mean, p99, idle_share, conflict_share]
  brief: [load, load_share, estimate, sampled, p99, idle_share, name]
  from: attempts_by($scope, dimension = 'name') QUALIFY max(subject != '(none)') OVER () ORDER BY load_share DESC, subject LIMIT $top
- id: shapes
  title: Shapes by Load
  about: A shape is the operations and key patterns of an attempt. ± is the sampling error.
  columns: [subject AS shape, load, load_share, trend, estimate, margin, sampled, mean, p99, conflict_share]
  brief: [load, load_share, estimate, sampled, p99, shape]
  from: attempts_by($scope, dimension = 'shape') LIMIT $top
- id: patterns
  title: Patterns by Load
  about: A pattern is a key with its ids taken out. (no key) is getting a read version.
  columns: [name AS pattern, load, load_share, trend, estimate, sampled, mean, p95, p99, longest, sampled_errors]
  brief: [load, load_share, estimate, sampled, p99, pattern]
  from: load_by($scope, dimension = 'pattern') LIMIT $top
- id: prefixes
  title: Prefixes by Load
  columns: [name AS prefix, load, load_share, trend, estimate, sampled, mean, p95, p99, longest, sampled_errors]
  brief: [load, load_share, estimate, sampled, p99, prefix]
  from: load_by($scope, dimension = 'prefix') LIMIT $top
- id: tenants
  title: Tenants by Load
  optional: true
  columns: [subject AS tenant, load, load_share, trend, estimate, sampled, p99, conflict_share, read_byte_rate, write_byte_rate]
  brief: [load, load_share, estimate, sampled, p99, conflict_share, tenant]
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
  from: >-
    attempts_by($scope, dimension = 'transaction')
    ORDER BY greatest(read_byte_share, write_byte_share) DESC, subject LIMIT $top
- id: pattern_bytes
  title: Patterns by bytes
  columns: [name AS pattern, read_byte_rate, read_byte_share, write_byte_rate, write_byte_share, sampled]
  brief: [read_byte_rate, read_byte_share, write_byte_rate, write_byte_share, pattern]
  from: bytes_by($scope, dimension = 'pattern') LIMIT $top
- id: scan_bytes
  title: Scans by bytes
  about: A scan counts once, however many fetches it took. Shares are of the bytes of all scans.
  columns: [key_text, byte_rate, byte_share, mean_bytes, estimate, sampled, mean, example_id]
  brief: [byte_rate, byte_share, mean_bytes, sampled, key_text]
  from: ranked_keys($scope, kind = 'scan', rank_by = 'bytes', top = $top)

- id: key_space
  chapter: Are we creating hot spots?
  title: Key space over time
  about: >-
    Estimated accesses a second, with keys in byte order. A row is one key, or with dots all
    keys up to the next row. A diagonal is ever-increasing keys.
  layout: heatmap
  columns: [time, band, rate]
  from: key_space($scope, kind = 'all')
- id: hot_reads
  title: Hot read keys
  columns: [key_text, count_share, cumulative_share, estimate, sampled, rate, mean, example_id]
  brief: &hot [count_share, estimate, sampled, key_text]
  from: ranked_keys($scope, kind = 'read', rank_by = 'accesses', top = $top)
- id: hot_writes
  title: Hot write keys
  columns: [key_text, count_share, cumulative_share, estimate, sampled, rate, atomic_share, example_id]
  brief: *hot
  from: ranked_keys($scope, kind = 'write', rank_by = 'accesses', top = $top)
- id: hot_scans
  title: Hot scanned ranges
  columns: [key_text, count_share, cumulative_share, estimate, sampled, byte_rate, mean, example_id]
  brief: *hot
  from: ranked_keys($scope, kind = 'scan', rank_by = 'accesses', top = $top)

- id: contended_patterns
  chapter: Where do conflicts come from?
  title: Contended patterns
  about: A queue or a log has its conflicts on many ranges of one pattern.
  columns: [pattern, contention, distinct_ranges, count_share, estimate, sampled, rate, wasted, example_id]
  brief: [count_share, estimate, sampled, wasted, distinct_ranges, contention, pattern]
  from: contended_patterns($scope, rank_by = 'conflicts') LIMIT $top
- id: contended_ranges
  title: Contended ranges
  about: Where no winner was seen, the range to blame is inferred.
  columns: [key_text, count_share, estimate, margin, sampled, rate, wasted, witnessed_share, example_id]
  brief: [count_share, estimate, sampled, wasted, witnessed_share, key_text]
  from: contended_ranges($scope, rank_by = 'conflicts', top = $top)
- id: conflict_pairs
  title: Losers and winners
  columns: [name, shape, winner_name, winner, count_share, estimate, sampled, wasted]
  brief: [count_share, sampled, name, shape, winner]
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
  from: gaps($window) LIMIT 500
- id: suggested_prefixes
  title: Prefixes worth configuring
  about: Add an entry to prefixes in the resource, and its keys rank together.
  optional: true
  columns: [entry, count_share, sampled]
  brief: [count_share, sampled, entry]
  from: suggested_prefixes($scope)
