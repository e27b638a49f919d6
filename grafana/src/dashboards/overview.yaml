title: What is loading the database?
variables: [prefix, pattern, name, shape, tenant, operation, datacenter, percentile]
rows:
  - - use: notices
  - - title: Findings
      description: >-
        Known causes of trouble in this window, the costliest first within each severity. Cost is in
        the unit of Load. The status says if there are too few samples. A subject leads to
        its keys, conflicts, attempts or servers, and an attempt to its timeline.
      columns: [severity, finding, subject, evidence, advice, during, cost, sampled, example_id]
      from: findings($scope)
      links: [finding, attempt]
      height: 12
      model: {fieldConfig: {defaults: {noValue: No findings}}}
  - - title: Operations
      description: Estimates count each sampled operation once for every operation that it stands for.
      kind: stat
      columns: [load, estimate, sampled, rate, error_share, p99]
      from: load_by($scope, dimension = 'all')
      height: 4
    - title: Attempts
      description: The conflict share is that of the attempts that committed or conflicted. p99 is of whole attempts.
      kind: stat
      columns: [attempt_rate, commit_rate, conflict_rate, conflict_share, p99, read_byte_rate, write_byte_rate]
      from: outcomes($scope)
      height: 4
  - - use: durations
    - use: load
    - use: outcomes
  - - title: Transactions by Load
      description: A name is the debug identifier with its ids taken out. Idle is the time with no request under way.
      columns: [subject AS name, load, load_share, trend, estimate, margin, sampled, mean, p99, idle_share, conflict_share]
      from: attempts_by($scope, dimension = 'name') LIMIT 50
      links: [name]
  - - title: Shapes by Load
      description: >-
        A shape is the operations and key patterns of an attempt. Times are whole attempts'. Under a
        prefix or pattern filter, an attempt belongs to what it wrote most, or else read most. ± is
        the estimate's sampling error.
      columns: [subject AS shape, load, load_share, trend, estimate, margin, sampled, mean, p99, conflict_share]
      from: attempts_by($scope, dimension = 'shape') LIMIT 50
      links: [shape]
  - - title: Patterns by Load
      description: A pattern is a key with its ids taken out. (no key) is getting a read version.
      columns: [name AS pattern, load, load_share, trend, estimate, sampled, mean, p95, p99, longest, sampled_errors]
      from: load_by($scope, dimension = 'pattern') LIMIT 50
      links: [pattern]
  - - title: Prefixes by Load
      description: Configured prefixes and directories. A commit belongs to the prefix that it wrote most.
      columns: [name AS prefix, load, load_share, trend, estimate, sampled, mean, p95, p99, longest, sampled_errors]
      from: load_by($scope, dimension = 'prefix') LIMIT 50
      links: [prefix]
  - - title: Tenants by Load
      description: (none) is outside any tenant.
      columns: [subject AS tenant, load, load_share, estimate, sampled, p99, conflict_share, read_byte_rate, write_byte_rate]
      from: attempts_by($scope, dimension = 'tenant') LIMIT 50
      links: [tenant]
  - - title: Priorities by Load
      description: By the priority at which an attempt got its read version.
      columns: [subject AS priority, load, load_share, estimate, sampled, p99, read_byte_rate, write_byte_rate]
      from: attempts_by($scope, dimension = 'priority')
      height: 5
  - - title: Transactions by bytes
      description: By name, or else by shape. Written bytes include those of failed commits.
      columns: [subject AS transaction, read_byte_rate, read_byte_share, write_byte_rate, write_byte_share, sampled]
      from: attempts_by($scope, dimension = 'transaction') ORDER BY greatest(read_byte_share, write_byte_share) DESC, subject LIMIT 50
      links: [transaction]
    - title: Patterns by bytes
      description: Bytes read, and bytes committed.
      columns: [name AS pattern, read_byte_rate, read_byte_share, write_byte_rate, write_byte_share, sampled]
      from: bytes_by($scope, dimension = 'pattern') LIMIT 50
      links: [pattern]
  - - title: Throughput by operation
      description: Estimated operations a second, failed ones included.
      kind: stack
      sql: SELECT time, name, rate AS Value FROM load_series($scope, dimension = 'operation') ORDER BY time
      unit: ops
    - title: p${percentile} latency by operation
      description: As the client saw it, to within 4.5%.
      kind: lines
      sql: SELECT time, operation, latency AS Value FROM latency_series($scope, percentile = $percentile) ORDER BY time
      unit: s
  - - title: Latency over time
      description: Estimated operations in each step, by latency. A row ends at its label.
      kind: heatmap
      # The data source sorts the rows' labels as text. A heatmap takes a row's time for the end of its cell.
      sql: >-
        SELECT addSeconds(h.time, step) AS time, leftPad(toDecimalString(below, 6), 11, '0') AS latency, estimate AS Value
        FROM latency_heatmap($scope) AS h ORDER BY time
      model: {options: {yAxis: {unit: s}, rowsFrame: {layout: le}}}
    - title: Latency distribution
      description: The share of the window's operations by latency. A bar runs from half its label up to its label.
      kind: bars
      columns: [below, count_share]
      from: latency_distribution($scope)
      model: {options: {xField: below}}
  - - title: Errors
      description: Failed operations by error. Most errors are retried by the client's loop.
      columns: [error, operation, estimate, sampled, rate, count_share]
      from: errors_by_name($scope)
    - title: Writes
      description: Committed mutations of every kind, with the bytes of their keys and values.
      columns: [pattern, mutation_type, estimate, sampled, count_share, byte_rate]
      from: writes_by_type($scope) LIMIT 50
      links: [pattern]
