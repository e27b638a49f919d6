# The questions of `fdblens compare`, in the form of report.yaml. Every regression and new transaction
# is listed, however few rows were asked for.
- {id: verdict, title: Verdict, layout: verdict, columns: [verdict, finding, reason], from: "release_verdict($scope, at = $at)"}
- {id: notices, title: Status, layout: notices, columns: [level, message], from: "change_notices($scope, at = $at)"}
- id: load
  chapter: Load and contention
  title: Load by transaction
  about: A transaction is known by its name, or else its shape, and is followed if the release changes that.
  measure: load
  columns: &columns [subject, verdict, before, after, impact, sigmas, sampled_before, sampled_after, became]
  brief: &brief [verdict, before, after, impact, subject]
  unseen: &filter [measure, filter]
  from: &changes changes_by($scope, at = $at, dimension = 'transaction') WHERE place <= $top OR verdict IN ('worse', 'new')
- id: conflicts
  title: Conflicts a second by range and pattern
  about: The whole is all commits and conflicts.
  columns: [subject, verdict, before, after, impact, sigmas, sampled_before, sampled_after]
  brief: *brief
  unseen: ["transform(level, ['range', 'pattern'], ['key', 'pattern'], '') AS filter"]
  from: conflict_changes($scope, at = $at, top = $top)
- id: hot_keys
  title: Hot keys
  about: A new hot key has at least doubled its share.
  columns: [subject, measure, verdict, before, after, impact, sigmas, sampled_before, sampled_after]
  brief: [verdict, before, after, measure, subject]
  units: {before: percentunit, after: percentunit}
  filter: key
  from: key_changes($scope, at = $at)
- id: latency
  chapter: Durations
  title: Mean duration
  measure: latency
  columns: *columns
  brief: *brief
  units: {before: s, after: s}
  unseen: *filter
  from: *changes
- id: p50
  title: Median duration
  measure: p50
  columns: *columns
  brief: *brief
  units: {before: s, after: s}
  unseen: *filter
  from: *changes
- id: p99
  title: p99 duration
  measure: p99
  columns: *columns
  brief: *brief
  units: {before: s, after: s}
  unseen: *filter
  from: *changes
- id: slowest_attempts
  title: Slowest attempts after the release
  columns: [transaction, size AS duration, outcome, example_time, example_id]
  brief: [duration, example_time, example_id, outcome, transaction]
  unseen: [filter]
  next: true
  from: extreme_attempts(cluster = {cluster:String}, since = $at, until = $until, $filters, rank_by = 'duration', top = $top)
- id: read_bytes
  chapter: Bytes and outcomes
  title: Bytes read
  measure: read bytes
  optional: true
  columns: *columns
  brief: *brief
  units: {before: Bps, after: Bps}
  unseen: *filter
  from: *changes
- id: written_bytes
  title: Bytes written
  measure: written bytes
  optional: true
  columns: *columns
  brief: *brief
  units: {before: Bps, after: Bps}
  unseen: *filter
  from: *changes
- id: commits
  title: Commits a second
  measure: commits
  optional: true
  columns: *columns
  brief: *brief
  unseen: *filter
  from: *changes
- id: errors
  title: Errors a second, other than conflicts
  measure: errors
  optional: true
  columns: *columns
  brief: *brief
  unseen: *filter
  from: *changes
- id: tenants
  chapter: Tenants
  title: Load by tenant
  when: SELECT 1 FROM tenants($window) WHERE tenant != '(none)' LIMIT 1
  about: The verdict on the release does not depend on these rows.
  optional: true
  columns: [subject AS tenant, verdict, before, after, impact, sigmas, sampled_before, sampled_after]
  brief: [verdict, before, after, impact, tenant]
  filter: tenant
  from: >-
    changes_by($scope, at = $at, dimension = 'tenant')
    WHERE measure = 'load' AND subject NOT IN ('(all)', '(none)') AND (place <= $top OR verdict = 'worse')
