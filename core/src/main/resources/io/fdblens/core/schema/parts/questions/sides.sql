-- The windows before and after `at`, within the stored history. The 10 s that hold `at` are in neither.
assumeNotNull((SELECT (first_second, last_second) FROM history_span(cluster = {cluster:String}))) AS span,
intDiv({at:UInt32}, 10) * 10 AS before_end,
intDiv({at:UInt32} + 9, 10) * 10 AS after_start,
greatest(before_end - greatest(intDiv({since:UInt32}, 10) * 10, span.1), 10) AS before_seconds,
greatest(least(intDiv({until:UInt32} + 9, 10) * 10, span.2) - after_start, 10) AS after_seconds
