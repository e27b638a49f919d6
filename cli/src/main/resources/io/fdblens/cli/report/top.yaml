# The questions of `fdblens top`, in the form of report.yaml.
- {id: notices, title: Status, layout: notices, key: taken, columns: [level, message],
   from: "notices($scope) WHERE level IN ('error', 'warning')"}
- id: attempts
  title: All
  layout: figures
  columns: [attempt_rate, conflict_rate, p99, sampled]
  from: outcomes($scope)
- id: transactions
  title: Transactions by Load
  columns: [subject AS transaction, load, rate, p99, conflict_share, example_id]
  brief: [load, rate, p99, conflict_share, slowest_id, transaction]
  unseen: [filter, example_id AS slowest_id]
  next: true
  from: attempts_by($scope, dimension = 'transaction') LIMIT $top
- id: keys
  title: Keys by accesses
  key: taken
  columns: [rate, count_share, byte_rate, kind, key_text]
  from: busiest_keys($scope, top = $top)
# A conflict is blamed up to 50 s after it, so this window begins that much earlier, and has no rates.
- id: conflicts
  title: Contended ranges, known 30 to 50 s late
  key: taken
  columns: [count_share, sampled, example_id, key_text]
  from: >-
    contended_ranges(cluster = {cluster:String}, since = $since - 50, until = $until, $filters, rank_by = 'conflicts', top = $top)
