title: Attempts
variables: [prefix, pattern, name, shape, tenant, datacenter, debug_id]
rows:
  - - use: notices
  - - use: durations
      ignores: [debug_id]
  - - title: Slowest attempts
      description: Each shape offers its slowest attempt of each period of 10 s to an hour, whatever its debug id.
      columns: [example_time, example_id, size AS duration, outcome, transaction, shape]
      from: extreme_attempts($scope, rank_by = 'duration', top = 25)
      ignores: [debug_id]
      links: [attempt, transaction]
  - - title: Largest attempts
      description: By bytes written. Each shape offers its largest of each period, whatever its debug id.
      columns: [example_time, example_id, size AS write_bytes, outcome, transaction, shape]
      from: extreme_attempts($scope, rank_by = 'bytes', top = 25)
      ignores: [debug_id]
      links: [attempt, transaction]
  - - title: Recent attempts
      description: The newest sampled attempts. Waiting is the part of the duration with a request under way.
      columns: [example_time, example_id, debug_id, shape, outcome, duration, waiting, reads, write_bytes, tenant]
      from: recent_attempts($scope, top = 100)
      links: [attempt]
      height: 16
