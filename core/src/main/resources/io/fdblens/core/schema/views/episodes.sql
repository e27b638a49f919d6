-- Gathers the signals of each cause, and finds the episode in which it was active. Findings are judged on
-- that alone, so a long window does not dilute a short incident.
--
-- The episode is the run of periods with the greatest excess over a threshold (a maximum subarray). The
-- threshold is a quarter of the cause's mean. If its busiest period stands far above the mean, it is a fifth of the
-- way from the mean to that peak instead, which leaves out what went on quietly before and after.
--
-- `place`, `actor`, `winner` and `detail` are the commonest in the episode. They, and the lists `places` and
-- `actors`, are taken from the twelve heaviest combinations of each period.
--
--   place    1 tenant, 2 key, 3 end key, 4 a template's text, 5 pattern, 6 prefix, 7 directory, 8 its length
--   actor    1 transaction, 2 shape, 3 name
--   winner   1 shape id, 2 name id; the shape is 0 if no winner was sampled
CREATE OR REPLACE VIEW episodes AS
WITH
    signals AS (
        SELECT * FROM symptom_signals({{> ../parts/questions/args}}, step = {step:UInt32})
        UNION ALL SELECT * FROM conflict_signals({{> ../parts/questions/args}}, step = {step:UInt32})
        UNION ALL SELECT * FROM store_opening_signals({{> ../parts/questions/args}}, step = {step:UInt32})
        UNION ALL SELECT * FROM key_signals({{> ../parts/questions/args}}, step = {step:UInt32})
        UNION ALL SELECT * FROM server_signals({{> ../parts/questions/args}}, step = {step:UInt32})
        -- Whether keys increase shows in any few hours, and takes a pass over all written keys.
        UNION ALL SELECT * FROM ascent_signals(cluster = {cluster:String}, until = {until:UInt32},
            since = greatest({since:UInt32}, least({until:UInt32}, toUInt32(now())) - 21600),
            filters = {filters:Map(String, Array(String))})),
    combinations AS (
        SELECT finding, period, toUInt32(intDiv(toUInt32(bucket), period) * period) AS time,
            if(t.tells, t.description, s.description) AS transaction,
            -- What makes two signals of one finding the same cause.
            multiIf(finding = 'Contended range', l.pattern,
                finding IN ('Large scans', 'Large values'), concat(transaction, l.pattern),
                finding = 'Ever-increasing keys', concat(tenant, l.pattern),
                finding = 'Hot server', detail,
                startsWith(finding, 'Hot'), concat(detail, tenant, key, end_key),
                finding IN ('Slow read versions', 'Failing attempts'), detail,
                finding IN ('Slow reads', 'Slow commits', 'Directory lookups', 'Record store opening'), '',
                transaction) AS cause,
            (tenant, left(key, 300), left(end_key, 300), text, l.pattern, l.prefix, l.directory, l.directory_length) AS place,
            (transaction, s.description, t.description) AS actor, (winner_shape, winner_name) AS winner, detail,
            sum(b.sampled) AS sampled, sum(b.unrated) AS unrated, sum(b.weighted) AS weighted, sum(b.lost) AS lost,
            sum(b.bytes) AS bytes, sum(b.part) AS part, max(b.example) AS example
        FROM signals AS b
        {{> ../parts/questions/join_labels}}
        {{> ../parts/questions/join_shapes}}
        GLOBAL ANY LEFT JOIN ({{> ../parts/questions/name_texts}}) AS t ON t.name = b.name
        GROUP BY ALL),
    periods AS (
        SELECT finding, cause, time, max(c.period) AS period,
            sum(c.sampled) AS sampled, sum(c.unrated) AS unrated, sum(c.weighted) AS weighted, sum(c.lost) AS lost,
            sum(c.bytes) AS bytes, sum(c.part) AS part, max(c.example) AS example,
            groupArraySorted(12)((-toInt64(round(c.weighted)), place, actor, winner, detail)) AS heaviest
        FROM combinations AS c
        GROUP BY finding, cause, time),
    levels AS (
        SELECT *, sum(weighted) OVER all_periods AS total, sum(sampled) OVER all_periods AS samples,
            total / samples AS one_sample,
            total / ((max(time) OVER all_periods - min(time) OVER all_periods) / period + 1) AS mean,
            max(weighted) OVER all_periods AS peak, sum(weighted) OVER (all_periods ORDER BY time) AS so_far
        FROM periods
        WINDOW all_periods AS (PARTITION BY finding, cause)),
    excesses AS (
        SELECT *, peak >= greatest(3 * mean, mean + 5 * sqrt(mean * one_sample) + 3 * one_sample) AS peaks,
            if(peaks, mean + (peak - mean) / 5, mean / 4) AS threshold,
            -- The 10 s at either end are often only partly filled, and then fall below the threshold.
            if(peaks OR period > 10, 0, period) AS margin,
            so_far - weighted - threshold * (time / period) AS excess_before
        FROM levels),
    runs AS (
        SELECT *, argMin(time, excess_before) OVER earlier AS run_start,
            excess_before + weighted - threshold - min(excess_before) OVER earlier AS run_excess
        FROM excesses
        WINDOW earlier AS (PARTITION BY finding, cause ORDER BY time))
SELECT finding, min(time) AS began, toUInt32(max(time + period)) AS ended,
    sum(e.sampled) AS sampled, sum(e.unrated) AS unrated, sum(e.weighted) AS weighted, sum(e.lost) AS lost,
    sum(e.bytes) AS bytes, sum(e.part) AS part, max(e.example) AS example,
    any(samples) AS all_sampled, weighted < 0.8 * any(total) AS recurs,
    max(period) = 10 AND max(e.weighted) > 0.8 * weighted AS in_one_period,
    topKWeightedArray(1, 100, 'counts')(heaviest.2, weights)[1] AS top_place,
    top_place.1 AS place, (top_place.2 - top_place.3) / weighted AS place_share,
    topKWeightedArray(1, 100, 'counts')(heaviest.3, weights)[1] AS top_actor,
    top_actor.1 AS actor, (top_actor.2 - top_actor.3) / weighted AS actor_share, uniqArray(heaviest.3.1) AS transactions,
    arrayFirst(one -> one.1 != 0, topKWeightedArray(2, 50)(heaviest.4, weights)) AS winner,
    topKWeightedArray(1, 20)(heaviest.5, weights)[1] AS detail,
    groupUniqArrayArray(200)(heaviest.2) AS places, groupUniqArrayArray(200)(heaviest.3) AS actors
FROM (
    SELECT *, arrayMap(one -> toUInt64(-one.1), heaviest) AS weights FROM runs
    WINDOW all_periods AS (PARTITION BY finding, cause)
    QUALIFY time BETWEEN argMax(run_start, run_excess) OVER all_periods - margin AND argMax(time, run_excess) OVER all_periods + margin) AS e
GROUP BY finding, cause
HAVING sampled >= 3;
