# The questions of `fdblens compare`, in the form of report.yaml. Every regression and new shape
# is listed, however few rows were asked for.
- {id: notices, title: Status, layout: notices, columns: [level, message], from: "change_notices($scope, at = $at)"}
- id: load
  title: Load by shape
  about: A change is worse or better if it is four standard errors, a factor of 1.5 and 5% of the whole.
  columns: &columns [subject, verdict, before, after, impact, sigmas, sampled_before, sampled_after]
  brief: &brief [verdict, before, after, impact, subject]
  from: shape_changes($scope, at = $at) WHERE measure = 'load' AND (place <= $top OR verdict IN ('worse', 'new'))
- id: conflicts
  title: Conflicts a second by range
  columns: *columns
  brief: *brief
  from: conflict_changes($scope, at = $at, top = $top)
- id: hot_keys
  title: Hot keys
  about: A new hot key has at least doubled its share.
  columns: [subject, measure, verdict, before, after, impact, sigmas, sampled_before, sampled_after]
  brief: [verdict, before, after, measure, subject]
  units: {before: percentunit, after: percentunit}
  from: key_changes($scope, at = $at)
- id: latency
  title: Mean duration by shape
  columns: *columns
  brief: *brief
  units: {before: s, after: s}
  from: shape_changes($scope, at = $at) WHERE measure = 'latency' AND (place <= $top OR verdict IN ('worse', 'new'))
