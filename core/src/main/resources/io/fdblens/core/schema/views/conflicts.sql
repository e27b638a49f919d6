-- Where do conflicts come from? Only error 1020 is a conflict.

CREATE OR REPLACE VIEW outcome_series AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, chart_step AS resolution
SELECT step_of(bucket, chart_step) AS time,
    multiIf(committed, 'commits', error_code = 1020, 'conflicts', 'other errors') AS outcome,
    nullIf(sum(n * weight), 0) / seconds_in(covered, time, chart_step) AS rate, sum(n) AS sampled
FROM {{> ../parts/questions/chosen_attempts}}
WHERE committed OR error_code != 0
GROUP BY time, outcome
ORDER BY outcome, time {{> ../parts/questions/fill}};

-- One row. The conflict share is that of the attempts that committed or conflicted.
CREATE OR REPLACE VIEW outcomes AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution,
    {{> ../parts/questions/histogram}}, if(unrated = sampled, NULL, seconds) AS rated_seconds
SELECT {{> ../parts/questions/counts}}, estimated / rated_seconds AS attempt_rate,
    sumIf(n, committed) AS sampled_commits, sumIf(n * weight, committed) / rated_seconds AS commit_rate,
    sumIf(n, error_code = 1020) AS sampled_conflicts,
    sumIf(n * weight, error_code = 1020) / rated_seconds AS conflict_rate,
    sumIf(n * w, error_code = 1020) / nullIf(sumIf(n * w, committed OR error_code = 1020), 0) AS conflict_share,
    sumIf(duration_us * weight, error_code = 1020) / 1e6 / rated_seconds AS wasted,
    if(sampled = 0, NULL, tail_seconds(quantileExactWeightedArray(0.99)(bins, bin_weights), max(slowest.1),
        sum(duration_us * w) / weighted / 1e6)) AS p99,
    sum(read_bytes * weight) / rated_seconds AS read_byte_rate, sum(write_bytes * weight) / rated_seconds AS write_byte_rate
FROM {{> ../parts/questions/chosen_attempts}};

-- Each blamed range with its totals. `wasted` is the losers' time divided by the covered time, and
-- `witnessed_share` is the part of the conflicts whose winner was sampled. The rest are inferred.
CREATE OR REPLACE VIEW range_conflicts AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution
SELECT tenant, begin_key AS key, end_key, max(c.label) AS label, toString(max(c.text)) AS text, {{> ../parts/questions/counts}},
    sum(n * w * w) AS variance, weighted / sum(weighted) OVER () AS count_share,
    sum(wasted_us * weight) AS estimated_us, sum(wasted_us * w) AS weighted_us,
    sumIf(n, winner_shape != 0) / sampled AS witnessed_share, max(costliest) AS worst, argMax(shape, (n, shape)) AS loser_shape
FROM {{> ../parts/questions/chosen_conflicts}} AS c
GROUP BY tenant, begin_key, end_key;

-- `rank_by` is conflicts or wasted.
CREATE OR REPLACE VIEW contended_ranges AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/range_text}},
    if({{> ../parts/questions/by_wasted}}, weighted_us, weighted) AS rank
SELECT range_text(tenant, text, key, end_key, l.directory, l.directory_length) AS key_text, l.pattern AS pattern,
    sampled, unrated, {{> ../parts/questions/estimate}},
    1.96 * sqrt(greatest(variance - weighted, 0)) / estimate AS margin, count_share,
    if(unrated = sampled, NULL, estimated_us / 1e6 / seconds) AS wasted, witnessed_share,
    toString(worst.2) AS example_id, worst.3 AS example_time, tenant, key, end_key,
    escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT * FROM range_conflicts({{> ../parts/questions/args}})
    ORDER BY rank DESC, tenant, key, end_key
    LIMIT {top:UInt32}) AS b
{{> ../parts/questions/join_labels}}
ORDER BY rank DESC, tenant, key, end_key;

-- The same by pattern. It finds queues, logs and indexes, whose conflicts each fall on another range.
CREATE OR REPLACE VIEW contended_patterns AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution
SELECT l.pattern AS pattern, {{> ../parts/questions/merged_counts}}, uniqMerge(b.ranges) AS distinct_ranges,
    argMax(b.contention, (b.weighted, b.contention)) AS contention,
    if(unrated = sampled, NULL, sum(b.estimated_us) / 1e6 / seconds) AS wasted,
    toString(max(b.worst).2) AS example_id, max(b.worst).3 AS example_time
FROM (
    SELECT label, contention, {{> ../parts/questions/counts}}, uniqState(tenant, begin_key, end_key) AS ranges,
        sum(wasted_us * weight) AS estimated_us, sum(wasted_us * w) AS weighted_us, max(costliest) AS worst
    FROM {{> ../parts/questions/chosen_conflicts}}
    GROUP BY label, contention) AS b
{{> ../parts/questions/join_labels}}
GROUP BY pattern
ORDER BY if({{> ../parts/questions/by_wasted}}, sum(b.weighted_us), sum(b.weighted)) DESC, pattern;

-- Who loses to whom. `key_text` is the commonest of the pair's `distinct_ranges`. Filter by key to see one range's pairs.
CREATE OR REPLACE VIEW conflict_pairs AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution, {{> ../parts/questions/range_text}},
    pairs AS (
        SELECT s.description AS shape, if(b.winner_shape = 0, '(not sampled)', winners.description) AS winner,
            {{> ../parts/questions/merged_counts}}, if(unrated = sampled, NULL, sum(b.estimated_us) / 1e6 / seconds) AS wasted,
            toString(max(b.worst).2) AS example_id, max(b.worst).3 AS example_time,
            t.description AS name, if(b.winner_shape = 0, '(not sampled)', winning.description) AS winner_name,
            uniq(b.range) AS distinct_ranges, argMax((b.range, b.text, b.label), (b.weighted, b.range)) AS commonest,
            if(any(t.tells), name, shape) AS losing_transaction, if(any(winning.tells), winner_name, winner) AS winning_transaction,
            if({{> ../parts/questions/by_wasted}}, sum(b.weighted_us), sum(b.weighted)) AS rank
        FROM (
            SELECT shape, name, winner_shape, winner_name, (tenant, begin_key, end_key) AS range, toString(max(c.text)) AS text,
                max(c.label) AS label, {{> ../parts/questions/counts}}, sum(wasted_us * weight) AS estimated_us,
                sum(wasted_us * w) AS weighted_us, max(costliest) AS worst
            FROM {{> ../parts/questions/chosen_conflicts}} AS c
            GROUP BY shape, name, winner_shape, winner_name, range) AS b
        {{> ../parts/questions/join_shapes}}
        GLOBAL ANY LEFT JOIN ({{> ../parts/questions/shape_names}}) AS winners ON winners.shape = b.winner_shape
        GLOBAL ANY LEFT JOIN ({{> ../parts/questions/name_texts}}) AS t ON t.name = b.name
        GLOBAL ANY LEFT JOIN ({{> ../parts/questions/name_texts}}) AS winning ON winning.name = b.winner_name
        GROUP BY s.description, winner, name, winner_name)
SELECT b.* EXCEPT (commonest, rank, label, range), range_text(range.1, commonest.2, range.2, range.3, l.directory, l.directory_length) AS key_text,
    range.1 AS tenant, range.2 AS key, escaped(left(key, 256)) AS escaped_key
FROM (SELECT *, commonest.1 AS range, commonest.3 AS label FROM pairs) AS b
{{> ../parts/questions/join_labels}}
ORDER BY rank DESC, shape, winner, name, winner_name;

-- Every range that the newest losers read or wrote, guilty or not. It reads raw rows, from the
-- start of the rollup bucket that holds the 2,000th newest loser.
CREATE OR REPLACE VIEW losers_ranges AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/searched}}, 0 AS resolution,
    {{> ../parts/questions/range_text}},
    counted AS (SELECT * FROM {{> ../parts/questions/chosen_conflicts}}), 2000 AS enough,
    {{> ../parts/questions/newest_start}}
SELECT range_text(tenant, '', begin_key, end_key, l.directory, l.directory_length) AS key_text, kind, sampled, estimate
FROM (
    SELECT tenant, begin_key, end_key, kind, any(key_pattern) AS pattern, count() AS sampled,
        sum(1 / sample_rate) AS estimate
    FROM conflict_ranges
    WHERE {{> ../parts/questions/chosen_row}} AND error_code = 1020 AND has_chosen_key(begin_key, end_key)
        AND among_newest(attempt_time)
    GROUP BY tenant, begin_key, end_key, kind
    ORDER BY sampled DESC, tenant, begin_key, end_key, kind
    LIMIT {top:UInt32}) AS b
GLOBAL ANY LEFT JOIN ({{> ../parts/questions/label_names}}) AS l ON l.pattern = b.pattern
ORDER BY sampled DESC, tenant, begin_key, end_key, kind;
