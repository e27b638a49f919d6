# The questions of `fdblens report`. $window and $scope stand for a view's first arguments, without
# and with the filters. `brief` names the columns that fit a terminal. Charts appear in HTML only.
- {id: notices, title: Status, layout: notices, columns: [level, message], from: notices($scope)}
- id: operations
  title: Operations
  layout: figures
  columns: [load, rate, estimate, sampled, error_share, p99]
  from: load_by($scope, dimension = 'all')
- id: attempts
  title: Attempts
  layout: figures
  columns: [attempt_rate, commit_rate, conflict_rate, conflict_share]
  from: outcomes($scope)
- id: findings
  title: Findings
  layout: findings
  columns: [severity, finding, subject, evidence, sampled, advice, example_id]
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
- id: shapes
  title: Shapes by Load
  about: A shape is the operations and key patterns of an attempt. ± is the sampling error.
  columns: [shape, load, load_share, trend, estimate, margin, sampled, mean, p99, conflict_share]
  brief: [load, load_share, estimate, sampled, p99, shape]
  from: load_by_shape($scope) LIMIT $top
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
  from: hot_keys($scope, kind = 'read', top = $top)
- id: hot_writes
  title: Hot write keys
  columns: [key_text, count_share, cumulative_share, estimate, sampled, rate, atomic_share, example_id]
  brief: *hot
  from: hot_keys($scope, kind = 'write', top = $top)
- id: hot_scans
  title: Hot scanned ranges
  columns: [key_text, count_share, cumulative_share, estimate, sampled, byte_rate, mean, example_id]
  brief: *hot
  from: hot_keys($scope, kind = 'scan', top = $top)

- id: contended_ranges
  chapter: Where do conflicts come from?
  title: Contended ranges
  about: Where no winner was seen, the range to blame is inferred.
  columns: [key_text, count_share, estimate, margin, sampled, rate, wasted, witnessed_share, example_id]
  brief: [count_share, estimate, sampled, wasted, witnessed_share, key_text]
  from: contended_ranges($scope, rank_by = 'conflicts', top = $top)
- id: conflict_pairs
  title: Losers and winners
  columns: [shape, winner, count_share, estimate, sampled, wasted]
  brief: [count_share, sampled, shape, winner]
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
