-- newest_start is where the newest `enough` of the rollup rows `counted` begin, so that a search of
-- raw rows reads little. If there are none, it is the window's end. Some rollups count an
-- event at its own time, so it allows 10 s for the attempt's start.
assumeNotNull((SELECT if(count() = 0, window_end, greatest(toUInt32(min(bucket)) - 10, window_start)) FROM (
    SELECT bucket, sum(sum(n)) OVER (ORDER BY bucket DESC) - sum(n) AS newer FROM counted GROUP BY bucket)
    WHERE newer < enough)) AS newest_start,
(at -> at >= toDateTime(newest_start) AND at < toDateTime(window_end)) AS among_newest
