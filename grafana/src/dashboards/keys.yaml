title: Are we creating hot spots?
variables: [prefix, pattern, name, shape, tenant, operation, datacenter, key, kind, depth]
rows:
  - - use: notices
  - - title: Key space over time
      description: >-
        Estimated accesses a second, with keys in byte order. A row is one key, or if it says "keys from" all keys
        up to the next row together. A diagonal is ever-increasing keys.
      kind: heatmap
      # A heatmap takes a row's time for the end of its cell.
      sql: SELECT addSeconds(k.time, step) AS time, band, rate AS Value FROM key_space($scope, kind = $kind) AS k ORDER BY time
      height: 20
      model: {options: {yAxis: {axisWidth: 440, reverse: true}, rowsFrame: {layout: unknown}}}
  - - title: Hot read keys
      description: >-
        Shares are of the point reads that pass the filters. Beyond 15 minutes, a count leaves out
        each five minutes in which the key had under 0.2% of the accesses.
      columns: [key_text, count_share, cumulative_share, estimate, sampled, rate, mean, example_id]
      from: ranked_keys($scope, kind = 'read', rank_by = 'accesses', top = 25)
      links: [key, attempt]
      model: &servers
        links: [{title: The servers that hold these keys, url: "/d/fdblens-placement?${__url_time_range}&${__all_variables}"}]
  - - title: Hot write keys
      description: Committed mutations of every kind. Atomic is the part that were atomic operations.
      columns: [key_text, count_share, cumulative_share, estimate, sampled, byte_rate, atomic_share, example_id]
      from: ranked_keys($scope, kind = 'write', rank_by = 'accesses', top = 25)
      links: [key, attempt]
      model: *servers
  - - title: Hot scanned ranges
      description: Range reads with the same bounds.
      columns: [key_text, count_share, cumulative_share, estimate, sampled, byte_rate, mean, example_id]
      from: ranked_keys($scope, kind = 'scan', rank_by = 'accesses', top = 25)
      links: [key, attempt]
      model: *servers
  - - title: Hot regions
      description: >-
        Reads, scans and writes by the first bytes of their keys. Beyond 15 minutes the counts are
        estimates, and a cold key counts as distinct once in each five minutes.
      columns: [key_text, count_share, estimate, sampled, write_share, distinct_keys]
      from: hot_regions($scope, depth = $depth, top = 25)
      links: [key]
  - - title: Transactions that use these keys
      description: Who reads and writes the keys that pass the filters. Beyond 15 minutes, the counts of rarely used keys are rough estimates.
      columns: [transaction, kind, count_share, estimate, sampled, rate, byte_rate, example_id]
      from: key_users($scope) LIMIT 25
      links: [transaction, attempt]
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
