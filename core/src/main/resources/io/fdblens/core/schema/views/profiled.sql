-- How much of the cluster's traffic does profiling see? One row compares our estimates with the cluster's own
-- counters, over the `counted_seconds` of the window for which both are known.
--
-- The cluster counts the read versions that it gives, so those stand for attempts on both sides. Its counts include
-- a few transactions a second of its own, so a share is NULL below 50 a second, or 50 seconds.
-- `share_error` is the standard error of `attempt_share`.
CREATE OR REPLACE VIEW profiled_share AS
WITH {{> ../parts/covered_time}},
    -- The intervals between readings that history covers, and the spans that they make where one follows another.
    counted AS (
        SELECT any(spans) AS covered_spans, sum(last - first) AS counted_seconds, sum(intervals.started) AS started,
            sum(intervals.committed) AS committed, arraySort(groupArray(first)) AS firsts, arraySort(groupArray(last)) AS lasts,
            arrayZip(arrayFilter((at, before) -> at != before, firsts, arrayShiftRight(lasts, 1)),
                arrayFilter((at, next) -> at != next, lasts, arrayShiftLeft(firsts, 1))) AS counted_spans
        FROM (
            SELECT covered AS spans, toFloat64(event_time) AS last, last - reading.seconds AS first, started, committed
            FROM load_history AS reading
            WHERE cluster = {cluster:String} AND server = 0 AND reading.seconds > 0 AND event_time BETWEEN toDateTime(window_start)
                AND toDateTime(window_end)
            LIMIT 1 BY event_time) AS intervals
        WHERE arrayExists(span -> first >= span.1 AND last <= span.2, spans))
SELECT counted_seconds, started / nullIf(counted_seconds, 0) AS cluster_attempt_rate,
    if(sums[1] > 0.01 * sums[2], NULL, sums[3] / nullIf(counted_seconds, 0)) AS attempt_rate,
    if(counted_seconds >= 50 AND cluster_attempt_rate >= 50, attempt_rate / cluster_attempt_rate, NULL) AS attempt_share,
    if(attempt_share IS NULL, NULL, sqrt(sums[4]) / started) AS share_error,
    committed / nullIf(counted_seconds, 0) AS cluster_commit_rate, if(attempt_rate IS NULL, NULL, sums[5] / counted_seconds) AS commit_rate,
    if(counted_seconds >= 50 AND cluster_commit_rate >= 50, commit_rate / cluster_commit_rate, NULL) AS commit_share,
    started AS counted_attempts
FROM (
    -- Samples of unknown rate, all samples, attempts, the variance of that, and commits.
    SELECT any(by_cluster.counted_seconds) AS counted_seconds, any(by_cluster.started) AS started, any(by_cluster.committed) AS committed,
        sumForEach(counts * (seconds_between(counted_spans, first, last) / greatest(seconds_between(covered_spans, first, last), 1))) AS sums
    FROM (SELECT counted_seconds, started, committed, covered_spans, counted_spans FROM counted) AS by_cluster
    GLOBAL LEFT JOIN (
        SELECT toFloat64(bucket) AS first, first + step AS last, [toFloat64(sumIf(sampled, weight = 0)), toFloat64(sum(sampled)),
            sumIf(sampled * weight, op_type = 'get_version'), sumIf(sampled * weight * weight, op_type = 'get_version'),
            sumIf(sampled * weight, op_type = 'commit')] AS counts
        FROM operation_buckets({{> ../parts/window_args}}, resolution = 0)
        WHERE op_type IN ('get_version', 'commit')
        GROUP BY bucket, step) AS by_samples ON 1 = 1);
