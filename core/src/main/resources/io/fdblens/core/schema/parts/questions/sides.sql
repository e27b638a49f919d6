-- The windows before and after `at`, within the stored history. The 10 s that hold `at` are in neither.
assumeNotNull((SELECT (first_second, last_second) FROM history_span(cluster = {cluster:String}))) AS span,
intDiv({at:UInt32}, 10) * 10 AS before_end,
intDiv({at:UInt32} + 9, 10) * 10 AS after_start,
((first, last) -> greatest(least(last, span.2) - greatest(first, span.1), 0)) AS held_between,
held_between(intDiv({since:UInt32}, 10) * 10, before_end) AS before_held,
held_between(after_start, intDiv({until:UInt32} + 9, 10) * 10) AS after_held,
greatest(before_held, 10) AS before_seconds, greatest(after_held, 10) AS after_seconds
