{{> ../window}},
greatest(window_end - window_start, 10) AS window_seconds,
-- Rates divide by the covered seconds, and are NULL if there are none.
assumeNotNull((SELECT spans FROM coverage({{> window_args}}))) AS covered,
nullIf(arraySum(span -> span.2 - span.1, covered), 0) AS seconds,
-- Pass `covered` to a function. Inside a function's body ClickHouse would plan its query again for each call.
((spans, first, last) -> arraySum(span -> greatest(least(span.2, last) - greatest(span.1, first), 0), spans)) AS seconds_between,
-- Steps that whole rollup buckets fit, for 100 to 300 points in a chart and up to 24 in a trend.
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(window_seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(window_seconds, 23), steps)) + (window_seconds > 230), length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
-- A step of which under 3 s are covered has no rate, since an edge of history is not known that exactly.
((spans, at, size) -> nullIf(greatest(seconds_between(spans, toUInt32(at), toUInt32(toUInt32(at) + size)), 3), 3)) AS seconds_in
