title: Is the history whole?
variables: []
rows:
  - - use: notices
  - - title: Sample rate
      description: The share of attempts that clients profile. 0 is off; no line is unknown.
      kind: lines
      sql: >-
        SELECT time, sample_rate FROM settings_series($window)
        ORDER BY time WITH FILL TO $__toTime STEP $__interval_s INTERPOLATE (sample_rate)
      unit: percentunit
      model: {fieldConfig: {defaults: {custom: {lineInterpolation: stepAfter, showPoints: never}}}}
    - title: Buffer use
      description: The profile buffer in FoundationDB. A full one is normal; clients then trim its oldest records.
      kind: lines
      columns: [time, buffer_bytes, size_limit]
      from: pipeline_series($window)
    - title: Lag
      description: How far behind the ingester is, and how long until records that it has not read may be trimmed.
      kind: lines
      columns: [time, lag, headroom]
      from: pipeline_series($window)
  - - title: History loss
      description: Records that were trimmed before they were read, incomplete or undecodable.
      columns: [from_time, to_time, reason, estimated_records, counted, detail]
      from: gaps($window) LIMIT 500
      model: {fieldConfig: {defaults: {noValue: None}}}
  - - title: Ingesters
      description: The last report of each ingester in the day before the end of the time range.
      columns: [instance, heard_at, state, reason, message, lag, records, undecodable]
      from: ingesters(at = toUInt32($__toTime)) WHERE cluster = $cluster
      height: 6
  - - title: Disk
      description: The tables on this ClickHouse server now, for all of its clusters together.
      columns: [table, bytes, rows, parts]
      from: table_sizes
