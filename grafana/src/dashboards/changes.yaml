title: What changed with the release?
variables: [at, prefix, pattern, name, shape, tenant, datacenter]
annotations: [release]
rows:
  - - title: Verdict
      description: What `fdblens compare` says of the time range before the release time against the range after it.
      columns: [verdict, finding, reason]
      from: release_verdict($scope, at = $at)
      height: 6
  - - use: notices
      from: change_notices($scope, at = $at)
  - - use: durations
    - use: load
    - use: outcomes
  - - title: Load by transaction
      description: >-
        A transaction is known by its name, or else its shape, and is followed if the release changes
        that. "Of the whole" is the change as a share of all Load. A new sample rate is no change.
      columns: [subject AS transaction, verdict, before, after, impact, sampled_before, sampled_after, became]
      from: changes_by($scope, at = $at, dimension = 'transaction') WHERE measure = 'load' LIMIT 50
      links: [transaction]
  - - title: Load by tenant
      description: The verdict on the release does not depend on these rows.
      columns: [subject AS tenant, verdict, before, after, impact, sampled_before, sampled_after]
      from: changes_by($scope, at = $at, dimension = 'tenant') WHERE measure = 'load' LIMIT 50
  - - title: Conflicts by range
      description: Estimated conflicts a second. The whole is all commits and conflicts.
      columns: [subject AS key_text, verdict, before, after, impact, sampled_before, sampled_after]
      from: conflict_changes($scope, at = $at, top = 25)
      links: [range]
  - - title: Hot keys
      description: The share of each key that is hot on either side. A new hot key has at least doubled its share.
      columns: [subject AS key_text, measure, verdict, before, after, sampled_before, sampled_after]
      from: key_changes($scope, at = $at)
      links: [key]
      units: {before: percentunit, after: percentunit}
  - - title: Latency
      description: The mean (latency), the median (p50) and the p99 of attempts' durations, for transactions with 30 samples on each side.
      columns: [subject AS transaction, measure, verdict, before, after, sampled_before, sampled_after]
      from: changes_by($scope, at = $at, dimension = 'transaction') WHERE measure IN ('latency', 'p50', 'p99') AND place <= 25
      links: [transaction]
      units: {before: s, after: s}
  - - title: Bytes
      description: Estimated bytes read and written a second.
      columns: [subject AS transaction, measure, verdict, before, after, impact]
      from: changes_by($scope, at = $at, dimension = 'transaction') WHERE endsWith(measure, 'bytes') AND place <= 25
      links: [transaction]
      units: {before: Bps, after: Bps}
  - - title: Commits and errors
      description: Estimated commits a second, and attempts a second that failed other than by a conflict.
      columns: [subject AS transaction, measure, verdict, before, after, impact, sampled_before, sampled_after]
      from: changes_by($scope, at = $at, dimension = 'transaction') WHERE measure IN ('commits', 'errors') AND place <= 25
      links: [transaction]
