-- newest_start is where the newest `enough` of the rollup rows `counted` begin, so that a search of
-- raw rows reads little. If there are none, it is the window's end.
assumeNotNull((SELECT if(count() = 0, window_end, toUInt32(min(bucket))) FROM (
    SELECT bucket, sum(sum(n)) OVER (ORDER BY bucket DESC) - sum(n) AS newer FROM counted GROUP BY bucket)
    WHERE newer < enough)) AS newest_start,
(at -> at >= toDateTime(newest_start) AND at < toDateTime(window_end)) AS among_newest
