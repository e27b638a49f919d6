-- Gathers the signals of each cause, and finds the episode in which it was active. Findings are judged on
-- that alone, so a long window does not dilute a short incident.
--
-- The episode is the run of periods with the greatest excess over a threshold (a maximum subarray). The
-- threshold is a quarter of the cause's mean. If its busiest period stands far above the mean, it is a fifth of the
-- way from the mean to that peak instead, which leaves out what went on quietly before and after.
--
-- `place`, `actor`, `winner` and `detail` are the commonest in the episode. They, and the lists `places` and
-- `actors`, are taken from the twelve heaviest combinations of each period.
-- `place` says where it happened and `actor` who did it. `winner` holds the numbers of a shape and a name, and
-- its shape is 0 if no winner was sampled.
CREATE OR REPLACE VIEW episodes AS
WITH
    signals AS (
        SELECT * FROM symptom_signals({{> ../parts/filtered_args}}, resolution = {step:UInt32})
        UNION ALL SELECT * FROM conflict_signals({{> ../parts/filtered_args}}, resolution = {step:UInt32})
        UNION ALL SELECT * FROM store_opening_signals({{> ../parts/filtered_args}}, resolution = {step:UInt32})
        UNION ALL SELECT * FROM key_signals({{> ../parts/filtered_args}}, step = {step:UInt32})
        UNION ALL SELECT * FROM server_signals({{> ../parts/filtered_args}}, step = {step:UInt32})
        -- Whether keys increase shows in any few hours, and takes a pass over all written keys.
        UNION ALL SELECT * FROM ascent_signals(cluster = {cluster:String}, until = {until:UInt32},
            since = greatest({since:UInt32}, least({until:UInt32}, toUInt32(now())) - 21600),
            filters = {filters:Map(String, Array(String))})),
    combinations AS (
        SELECT finding, period, toUInt32(intDiv(toUInt32(bucket), period) * period) AS time,
            if(of_name.tells, of_name.description, of_shape.description) AS transaction,
            -- What makes two signals of one finding the same cause.
            multiIf(finding = 'Contended range', of_label.pattern,
                finding IN ('Large scans', 'Large values'), concat(transaction, of_label.pattern),
                finding = 'Ever-increasing keys', concat(tenant, of_label.pattern),
                finding = 'Hot server', detail,
                startsWith(finding, 'Hot'), concat(detail, tenant, key, end_key),
                finding IN ('Slow read versions', 'Failing attempts'), detail,
                finding IN ('Slow reads', 'Slow commits', 'Directory lookups', 'Record store opening'), '',
                transaction) AS cause,
            CAST((tenant, left(key, 300), left(end_key, 300), text, of_label.pattern, of_label.prefix, of_label.directory, of_label.directory_length)
                AS Tuple(tenant String, key String, end_key String, text String, pattern String, prefix String,
                    directory String, directory_length UInt16)) AS place,
            CAST((transaction, of_shape.description, of_name.description) AS Tuple(transaction String, shape String, name String)) AS actor,
            (winner_shape, winner_name) AS winner, detail,
            sum(signal.sampled) AS sampled, sum(signal.unrated) AS unrated, sum(signal.weighted) AS weighted, sum(signal.lost) AS lost,
            sum(signal.bytes) AS bytes, sum(signal.part) AS part, max(signal.example) AS example
        FROM signals AS signal
        GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = signal.label
        GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = signal.shape
        GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = signal.name
        GROUP BY ALL),
    periods AS (
        SELECT finding, cause, time, max(combination.period) AS period,
            sum(combination.sampled) AS sampled, sum(combination.unrated) AS unrated, sum(combination.weighted) AS weighted,
            sum(combination.lost) AS lost, sum(combination.bytes) AS bytes, sum(combination.part) AS part,
            max(combination.example) AS example,
            groupArraySorted(12)((-toInt64(round(combination.weighted)), place, actor, winner, detail)) AS heaviest
        FROM combinations AS combination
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
    sum(episode.sampled) AS sampled, sum(episode.unrated) AS unrated, sum(episode.weighted) AS weighted, sum(episode.lost) AS lost,
    sum(episode.bytes) AS bytes, sum(episode.part) AS part, max(episode.example) AS example,
    any(samples) AS all_sampled, weighted < 0.8 * any(total) AS recurs,
    max(period) = 10 AND max(episode.weighted) > 0.8 * weighted AS in_one_period,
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
    QUALIFY time BETWEEN argMax(run_start, run_excess) OVER all_periods - margin
        AND argMax(time, run_excess) OVER all_periods + margin) AS episode
GROUP BY finding, cause
HAVING sampled >= 3;
