title: One attempt
variables: [attempt]
rows:
  - - title: Attempt
      description: Empty if the attempt began outside the time range, or its rows have expired.
      columns: [event_time AS example_time, debug_id, name, shape, outcome, duration, waiting, reads, serial_reads, read_bytes,
        mutations, write_bytes, lost_on, winner_id, priority, datacenter, tenant, sample_rate]
      from: attempt_summary($window, id = $attempt)
      links: [winner]
      height: 5
      model: {fieldConfig: {defaults: {noValue: "-"}}}
  - - title: Timeline
      description: The first 100 requests, from the attempt's start. Time with no bar was spent in the application.
      kind: bars
      columns: ["concat(toString(sequence), ' ', operation, ' ', leftUTF8(key_text, 60)) AS subject", start, latency]
      from: attempt_timeline($window, id = $attempt) LIMIT 100
      height: 14
      model:
        options: {orientation: horizontal, stacking: normal, xField: subject}
        fieldConfig:
          overrides:
            - matcher: {id: byName, options: start}
              properties: [{id: color, value: {mode: fixed, fixedColor: transparent}}]
  - - title: Operations
      description: The first 1,000 requests, in the order in which they began.
      columns: [start, latency, operation, key_text, bytes, error]
      from: attempt_timeline($window, id = $attempt) LIMIT 1000
      height: 12
    - title: Mutations
      description: The first 1,000, with the sizes of their values. They took effect only if the attempt committed.
      columns: [sequence, mutation_type, key_text, bytes]
      from: attempt_writes($window, id = $attempt) LIMIT 1000
      height: 12
