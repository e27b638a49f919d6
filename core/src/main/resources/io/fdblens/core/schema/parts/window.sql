-- The window from `since` to `until`, moved outwards to multiples of 10 s, and the steps in which it is drawn.
intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
greatest(window_end - window_start, 10) AS window_seconds,
-- Steps that whole rollup buckets fit, for 100 to 300 points in a chart and up to 24 in a trend.
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(window_seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(window_seconds, 23), steps)) + (window_seconds > 230), length(steps))]) AS trend_step,
-- The start of the step that holds a time.
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of
