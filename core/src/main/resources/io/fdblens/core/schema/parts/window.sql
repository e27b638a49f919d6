intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
-- The part that whole buckets of five minutes, and of an hour, can cover at this resolution.
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end
