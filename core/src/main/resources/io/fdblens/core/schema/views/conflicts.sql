-- Where do conflicts come from? Only error 1020 is a conflict.

-- Commits, conflicts and other errors a second, over time.
CREATE OR REPLACE VIEW outcome_series AS
WITH {{> ../parts/covered_time}}
SELECT step_of(bucket, chart_step) AS time,
    multiIf(committed, 'commits', error_code = 1020, 'conflicts', 'other errors') AS outcome,
    nullIf(sum(samples * weight), 0) / seconds_in(covered, time, chart_step) AS rate, sum(samples) AS sampled
FROM chosen_attempts({{> ../parts/filtered_args}}, resolution = chart_step)
WHERE committed OR error_code != 0
GROUP BY time, outcome
ORDER BY outcome, time WITH FILL FROM step_of(window_start, chart_step) TO toDateTime(window_end, 'UTC') STEP chart_step;

-- The totals of all attempts, in one row. The conflict share is that of the attempts that committed or conflicted.
CREATE OR REPLACE VIEW outcomes AS
WITH {{> ../parts/covered_time}}, {{> ../parts/bin_seconds}},
    if(unrated = sampled, NULL, seconds) AS rated_seconds
SELECT sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
    sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted, estimated / rated_seconds AS attempt_rate,
    sumIf(samples, committed) AS sampled_commits, sumIf(samples * weight, committed) / rated_seconds AS commit_rate,
    sumIf(samples, error_code = 1020) AS sampled_conflicts,
    sumIf(samples * weight, error_code = 1020) / rated_seconds AS conflict_rate,
    sumIf(samples * share_weight, error_code = 1020) / nullIf(sumIf(samples * share_weight, committed OR error_code = 1020), 0) AS conflict_share,
    sumIf(duration_us * weight, error_code = 1020) / 1e6 / rated_seconds AS wasted,
    if(sampled = 0, NULL, tail_seconds(quantileExactWeightedArray(0.99)(histogram.1, histogram.2 * quantile_weight), max(slowest.1),
        sum(duration_us * share_weight) / weighted / 1e6)) AS p99,
    sum(read_bytes * weight) / rated_seconds AS read_byte_rate, sum(write_bytes * weight) / rated_seconds AS write_byte_rate
FROM chosen_attempts({{> ../parts/filtered_args}}, resolution = 0);

-- Each blamed range with its totals. The sums that end in _us are of the losers' time, and
-- `witnessed_share` is the part of the conflicts whose winner was sampled. The rest are inferred.
CREATE OR REPLACE VIEW range_conflicts AS
SELECT tenant, begin_key AS key, end_key, max(blamed.label) AS label, toString(max(blamed.text)) AS text, sum(samples) AS sampled,
    sumIf(samples, weight = 0) AS unrated, sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted,
    sum(samples * share_weight * share_weight) AS variance, weighted / sum(weighted) OVER () AS count_share,
    sum(wasted_us * weight) AS estimated_us, sum(wasted_us * share_weight) AS weighted_us,
    sumIf(samples, winner_shape != 0) / sampled AS witnessed_share, max(costliest) AS worst, argMax(shape, (samples, shape)) AS loser_shape
FROM chosen_conflicts({{> ../parts/filtered_args}}, resolution = 0) AS blamed
GROUP BY tenant, begin_key, end_key;

-- The `top` ranges that conflicts are blamed on. `rank_by` is conflicts or wasted, which is
-- the losers' time divided by the covered time.
CREATE OR REPLACE VIEW contended_ranges AS
WITH {{> ../parts/covered_time}}, {{> ../parts/key_text}},
    if(CAST({rank_by:String} AS Enum8('conflicts', 'wasted')) = 'wasted', weighted_us, weighted) AS rank
SELECT range_text(tenant, text, key, end_key, of_label.directory, of_label.directory_length) AS key_text, of_label.pattern AS pattern,
    sampled, unrated, if(unrated = sampled, NULL, estimated) AS estimate, estimate / seconds AS rate,
    1.96 * sqrt(greatest(variance - weighted, 0)) / estimate AS margin, count_share,
    if(unrated = sampled, NULL, estimated_us / 1e6 / seconds) AS wasted, witnessed_share,
    toString(worst.2) AS example_id, worst.3 AS example_time, tenant, key, end_key,
    escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT * FROM range_conflicts({{> ../parts/filtered_args}})
    ORDER BY rank DESC, tenant, key, end_key
    LIMIT {top:UInt32}) AS top_ranges
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = top_ranges.label
ORDER BY rank DESC, tenant, key, end_key;

-- The same by pattern. It finds queues, logs and indexes, whose conflicts each fall on another range.
CREATE OR REPLACE VIEW contended_patterns AS
WITH {{> ../parts/covered_time}}
SELECT of_label.pattern AS pattern, sum(per_label.sampled) AS sampled, sum(per_label.unrated) AS unrated,
    if(unrated = sampled, NULL, sum(per_label.estimated)) AS estimate, estimate / seconds AS rate,
    sum(per_label.weighted) / sum(sum(per_label.weighted)) OVER () AS count_share, uniqMerge(per_label.ranges) AS distinct_ranges,
    argMax(per_label.contention, (per_label.weighted, per_label.contention)) AS contention,
    if(unrated = sampled, NULL, sum(per_label.estimated_us) / 1e6 / seconds) AS wasted,
    toString(max(per_label.worst).2) AS example_id, max(per_label.worst).3 AS example_time
FROM (
    SELECT label, contention, sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
        sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted, uniqState(tenant, begin_key, end_key) AS ranges,
        sum(wasted_us * weight) AS estimated_us, sum(wasted_us * share_weight) AS weighted_us, max(costliest) AS worst
    FROM chosen_conflicts({{> ../parts/filtered_args}}, resolution = 0)
    GROUP BY label, contention) AS per_label
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = per_label.label
GROUP BY pattern
ORDER BY if(CAST({rank_by:String} AS Enum8('conflicts', 'wasted')) = 'wasted', sum(per_label.weighted_us), sum(per_label.weighted)) DESC, pattern;

-- Who loses to whom. `key_text` is the commonest of the pair's `distinct_ranges`. Filter by key to see one range's pairs.
CREATE OR REPLACE VIEW conflict_pairs AS
WITH {{> ../parts/covered_time}}, {{> ../parts/key_text}},
    pairs AS (
        SELECT of_shape.description AS shape, if(per_pair.winner_shape = 0, '(not sampled)', of_winner_shape.description) AS winner,
            sum(per_pair.sampled) AS sampled, sum(per_pair.unrated) AS unrated,
            if(unrated = sampled, NULL, sum(per_pair.estimated)) AS estimate, estimate / seconds AS rate,
            sum(per_pair.weighted) / sum(sum(per_pair.weighted)) OVER () AS count_share,
            if(unrated = sampled, NULL, sum(per_pair.estimated_us) / 1e6 / seconds) AS wasted,
            toString(max(per_pair.worst).2) AS example_id, max(per_pair.worst).3 AS example_time,
            of_name.description AS name, if(per_pair.winner_shape = 0, '(not sampled)', of_winner_name.description) AS winner_name,
            uniq(per_pair.range) AS distinct_ranges,
            argMax((per_pair.range, per_pair.text, per_pair.label), (per_pair.weighted, per_pair.range)) AS commonest,
            if(any(of_name.tells), name, shape) AS losing_transaction,
            if(any(of_winner_name.tells), winner_name, winner) AS winning_transaction,
            if(CAST({rank_by:String} AS Enum8('conflicts', 'wasted')) = 'wasted', sum(per_pair.weighted_us), sum(per_pair.weighted)) AS rank
        FROM (
            SELECT shape, name, winner_shape, winner_name, (tenant, begin_key, end_key) AS range, toString(max(blamed.text)) AS text,
                max(blamed.label) AS label, sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
                sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted, sum(wasted_us * weight) AS estimated_us,
                sum(wasted_us * share_weight) AS weighted_us, max(costliest) AS worst
            FROM chosen_conflicts({{> ../parts/filtered_args}}, resolution = 0) AS blamed
            GROUP BY shape, name, winner_shape, winner_name, range) AS per_pair
        GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = per_pair.shape
        GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_winner_shape ON of_winner_shape.shape = per_pair.winner_shape
        GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = per_pair.name
        GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_winner_name ON of_winner_name.name = per_pair.winner_name
        GROUP BY of_shape.description, winner, name, winner_name)
SELECT per_pair.* EXCEPT (commonest, rank, label, range),
    range_text(range.1, commonest.2, range.2, range.3, of_label.directory, of_label.directory_length) AS key_text,
    range.1 AS tenant, range.2 AS key, escaped(left(key, 256)) AS escaped_key
FROM (SELECT *, commonest.1 AS range, commonest.3 AS label FROM pairs) AS per_pair
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = per_pair.label
ORDER BY rank DESC, shape, winner, name, winner_name;
