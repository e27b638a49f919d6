-- covers_window(step, bucket) picks the rollup rows that cover the window once. It takes the widest buckets that
-- fit in the window and in the parameter `resolution`.
{{> window}},
intDiv(window_start + 299, 300) * 300 AS fives_start,
if({resolution:UInt32} % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if({resolution:UInt32} % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
((width, at) -> (width = 3600 AND at >= hours_start AND at < hours_end)
    OR (width = 300 AND at >= fives_start AND at < fives_end AND (at < hours_start OR at >= hours_end))
    OR (width = 10 AND at >= window_start AND at < window_end AND (at < fives_start OR at >= fives_end))) AS covers_window
