title: Are we creating hot spots?
variables: [prefix, pattern, name, shape, tenant, operation, datacenter, key, kind, depth]
rows:
  - - use: notices
  - - title: Key space over time
      description: >-
        Estimated accesses a second, with keys in byte order. A row is one key, or with dots all keys
        up to the next row. A diagonal is ever-increasing keys.
      kind: heatmap
      sql: SELECT time, band, rate AS Value FROM key_space($scope, kind = $kind) ORDER BY time
      height: 20
      model: {options: {yAxis: {axisWidth: 340, reverse: true}, rowsFrame: {layout: unknown}}}
  - - title: Hot read keys
      description: >-
        Shares are of the point reads that pass the filters. Beyond 15 minutes, a count leaves out
        each five minutes in which the key had under 0.2% of the accesses.
      columns: [key_text, count_share, cumulative_share, estimate, sampled, rate, mean, example_id]
      from: ranked_keys($scope, kind = 'read', rank_by = 'accesses', top = 25)
      links: [key, attempt]
    - title: Hot write keys
      description: Committed mutations of every kind. Atomic is the part that were atomic operations.
      columns: [key_text, count_share, cumulative_share, estimate, sampled, byte_rate, atomic_share, example_id]
      from: ranked_keys($scope, kind = 'write', rank_by = 'accesses', top = 25)
      links: [key, attempt]
  - - title: Hot scanned ranges
      description: Range reads with the same bounds.
      columns: [key_text, count_share, cumulative_share, estimate, sampled, byte_rate, mean, example_id]
      from: ranked_keys($scope, kind = 'scan', rank_by = 'accesses', top = 25)
      links: [key, attempt]
    - title: Hot regions
      description: >-
        Reads, scans and writes by the first bytes of their keys. Beyond 15 minutes the counts are
        estimates, and a cold key counts as distinct once in each five minutes.
      columns: [key_text, count_share, estimate, sampled, write_share, distinct_keys]
      from: hot_regions($scope, depth = $depth, top = 25)
      links: [key]
  - - title: Scans by bytes
      description: A scan counts once, however many fetches it took. Shares are of the bytes of all scans.
      columns: [key_text, byte_rate, byte_share, mean_bytes, estimate, sampled, mean, example_id]
      from: ranked_keys($scope, kind = 'scan', rank_by = 'bytes', top = 25)
      links: [key, attempt]
  - - title: Wide clears
      description: The range clears of the newest attempts that cleared beyond the ids of one pattern, with both bounds.
      columns: [example_time, key_text, pattern, example_id, debug_id]
      from: recent_range_clears($scope, top = 25)
      links: [attempt]
  - - use: operations
