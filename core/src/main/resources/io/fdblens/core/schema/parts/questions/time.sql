{{> ../window}},
greatest(window_end - window_start, 10) AS seconds,
-- Steps that whole rollup buckets fit, for 100 to 300 points in a chart and up to 24 in a trend.
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
-- The first and last steps may lie only partly in the window.
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in
