title: What changed with the release?
variables: [at, prefix, pattern, datacenter]
annotations: [release]
rows:
  - - use: notices
      from: change_notices($scope, at = $at)
  - - use: load
    - use: outcomes
  - - title: Load by shape
      description: >-
        The time range before the release time against the range after it. A change is worse or
        better if it is four standard errors, a factor of 1.5 and 5% of the whole. A new sample rate
        is no change.
      columns: [subject AS shape, verdict, before, after, impact, sampled_before, sampled_after]
      from: shape_changes($scope, at = $at) WHERE measure = 'load' LIMIT 50
      links: [shape]
  - - title: Conflicts by range
      description: Estimated conflicts a second. The whole is all commits and conflicts.
      columns: [subject AS key_text, verdict, before, after, impact, sampled_before, sampled_after]
      from: conflict_changes($scope, at = $at, top = 25)
      links: [range]
    - title: Hot keys
      description: The share of each key that is hot on either side. A new hot key has at least doubled its share.
      columns: [subject AS key_text, measure, verdict, before, after, sampled_before, sampled_after]
      from: key_changes($scope, at = $at)
      links: [key]
      units: {before: percentunit, after: percentunit}
  - - title: Latency by shape
      description: The mean duration of attempts, for shapes with 30 samples on each side.
      columns: [subject AS shape, verdict, before, after, impact, sampled_before, sampled_after]
      from: shape_changes($scope, at = $at) WHERE measure = 'latency' LIMIT 50
      links: [shape]
      units: {before: s, after: s}
