title: One attempt
variables: [attempt]
rows:
  - - title: Attempt
      description: Empty if the attempt began outside the time range, or its rows have expired.
      columns: [event_time, debug_id, name, shape, outcome, tenant, datacenter, priority]
      from: attempt_summary($window, id = $attempt)
      links: [alike]
      height: 4
  - - title: Totals
      description: Waiting is the part of the duration with a request under way. The rest was spent idle in the client.
      kind: stat
      columns: [duration, waiting, idle, reads, serial_reads, read_bytes, mutations, write_bytes, sample_rate]
      from: attempt_summary($window, id = $attempt)
      height: 4
  - - title: Conflict
      description: The range to blame. It is pending for 30 to 50 s, and then witnessed if the winner was sampled, or else inferred.
      columns: [lost_on, blame]
      from: attempt_summary($window, id = $attempt) WHERE blame != ''
      height: 4
      model: {fieldConfig: {defaults: {noValue: None}}}
    - title: Winner
      description: The attempt that wrote the range first, if it was sampled.
      columns: [winner, winner_id]
      from: (SELECT *, event_time AS example_time FROM attempt_summary($window, id = $attempt)) WHERE winner_id != ''
      links: [winner]
      model: {fieldConfig: {defaults: {noValue: None sampled}}}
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
              properties: [{id: color, value: {mode: fixed, fixedColor: transparent}}, {id: custom.fillOpacity, value: 0}]
  - - title: Operations
      description: The first 1,000 requests, in the order in which they began.
      columns: [start, latency, operation, key_text, bytes, error]
      from: attempt_timeline($window, id = $attempt) LIMIT 1000
      height: 12
  - - title: Mutations
      description: The first 1,000, with the sizes of their values. They took effect only if the attempt committed.
      columns: [sequence, mutation_type, key_text, bytes]
      from: attempt_writes($window, id = $attempt) LIMIT 1000
      height: 12
