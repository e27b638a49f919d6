-- What is loading the database? Load is the estimated time that clients spent waiting, divided by
-- the window: a Load of 2 is two requests under way at any moment.

-- `dimension` is prefix, pattern, operation or all. A failed operation's latency is not recorded, so
-- it counts in neither Load nor the latencies.
CREATE OR REPLACE VIEW load_by AS
WITH {{> ../parts/questions/time}}, trend_step AS resolution, {{> ../parts/questions/trend}},
    {{> ../parts/questions/histogram}}, {{> ../parts/questions/chosen}}
SELECT * EXCEPT quantile_bins FROM (
    SELECT {{> ../parts/questions/dimension}} AS name,
        if(unrated = sampled, NULL, sum(b.estimated_us) / 1e6 / seconds) AS load,
        sum(b.weighted_us) / greatest(sum(sum(b.weighted_us)) OVER (), 1) AS load_share,
        trend_of(sumForEach(b.slots)) AS trend,
        {{> ../parts/questions/merged_counts}},
        sum(b.weighted_us) / nullIf(sum(b.succeeded), 0) / 1e6 AS mean,
        quantilesExactWeightedArrayMerge(0.5, 0.95, 0.99)(b.latencies) AS quantile_bins,
        bin_seconds(quantile_bins[1], max(b.longest_us)) AS p50,
        bin_seconds(quantile_bins[2], max(b.longest_us)) AS p95,
        bin_seconds(quantile_bins[3], max(b.longest_us)) AS p99,
        max(b.longest_us) / 1e6 AS longest,
        sum(b.errors) AS sampled_errors, sum(b.weighted_errors) / sum(b.weighted) AS error_share,
        if(unrated = sampled, NULL, sum(b.estimated_bytes) / seconds) AS byte_rate
    FROM (
        SELECT label, op_type, {{> ../parts/questions/counts}},
            sum(latency_us * weight) AS estimated_us, sum(latency_us * w) AS weighted_us,
            sumResample(0, 25, 1)(latency_us * w, trend_slot(bucket)) AS slots,
            quantilesExactWeightedArrayState(0.5, 0.95, 0.99)(bins, bin_weights * (error_code = 0)) AS latencies,
            sumIf(n * w, error_code = 0) AS succeeded,
            max(max_latency_us) AS longest_us, sum(bytes * weight) AS estimated_bytes,
            sumIf(n, error_code != 0) AS errors, sumIf(n * w, error_code != 0) AS weighted_errors
        FROM {{> ../parts/questions/chosen_operations}}
        GROUP BY label, op_type) AS b
    {{> ../parts/questions/join_labels}}
    GROUP BY name)
ORDER BY load_share DESC, name;

-- An attempt's Load counts its overlapping requests once. `margin` is the estimate's relative
-- sampling error at 95% confidence.
CREATE OR REPLACE VIEW load_by_shape AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, trend_step AS resolution,
    {{> ../parts/questions/trend}}, {{> ../parts/questions/histogram}}
SELECT * EXCEPT (quantile_bins, worst), toString(worst.2) AS example_id, worst.3 AS example_time FROM (
    SELECT s.description AS shape,
        if(unrated = sampled, NULL, sum(b.estimated_us) / 1e6 / seconds) AS load,
        sum(b.weighted_us) / greatest(sum(sum(b.weighted_us)) OVER (), 1) AS load_share,
        trend_of(sumForEach(b.slots)) AS trend,
        {{> ../parts/questions/merged_counts}}, 1.96 * sqrt(sum(b.variance)) / estimate AS margin,
        sum(b.weighted_duration_us) / sum(b.weighted) / 1e6 AS mean,
        quantilesExactWeightedArrayMerge(0.5, 0.95, 0.99)(b.durations) AS quantile_bins,
        max(b.slowest_one) AS worst,
        bin_seconds(quantile_bins[1], worst.1) AS p50, bin_seconds(quantile_bins[2], worst.1) AS p95,
        bin_seconds(quantile_bins[3], worst.1) AS p99, worst.1 / 1e6 AS longest,
        sum(b.conflicts) / sum(b.weighted) AS conflict_share,
        sum(b.weighted_reads) / sum(b.weighted) AS mean_reads,
        sum(b.weighted_mutations) / sum(b.weighted) AS mean_mutations,
        sum(b.weighted_bytes) / sum(b.weighted) AS mean_write_bytes
    FROM (
        SELECT shape, {{> ../parts/questions/counts}}, sum(n * w * (w - 1)) AS variance,
            sum(waiting_us * weight) AS estimated_us, sum(waiting_us * w) AS weighted_us,
            sumResample(0, 25, 1)(waiting_us * w, trend_slot(bucket)) AS slots,
            quantilesExactWeightedArrayState(0.5, 0.95, 0.99)(bins, bin_weights) AS durations,
            sum(duration_us * w) AS weighted_duration_us, max(slowest) AS slowest_one,
            sumIf(n * w, error_code = 1020) AS conflicts, sum(reads * w) AS weighted_reads,
            sum(mutation_count * w) AS weighted_mutations, sum(write_bytes * w) AS weighted_bytes
        FROM {{> ../parts/questions/chosen_attempts}}
        GROUP BY shape) AS b
    {{> ../parts/questions/join_shapes}}
    GROUP BY s.description)
ORDER BY load_share DESC, shape;

-- The seven heaviest by Load and the rest as one, so that the series add up to the whole.
CREATE OR REPLACE VIEW load_series AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, chart_step AS resolution
SELECT time, if(place <= 7, own_name, '(the rest)') AS name,
    if(sum(operations) = 0, NULL, sum(estimated_us) / 1e6 / seconds_in(time, chart_step)) AS load,
    nullIf(sum(operations), 0) / seconds_in(time, chart_step) AS rate, sum(samples) AS sampled
FROM (
    SELECT *, dense_rank() OVER (ORDER BY whole_us DESC, own_name) AS place FROM (
        SELECT time, {{> ../parts/questions/dimension}} AS own_name, sum(b.us) AS estimated_us, sum(b.estimated) AS operations,
            sum(b.sampled) AS samples, sum(sum(b.weighted_us)) OVER (PARTITION BY own_name) AS whole_us
        FROM (
            SELECT step_of(bucket, chart_step) AS time, label, op_type, {{> ../parts/questions/counts}},
                sum(latency_us * weight) AS us, sum(latency_us * w) AS weighted_us
            FROM {{> ../parts/questions/chosen_operations}}
            GROUP BY time, label, op_type) AS b
        {{> ../parts/questions/join_labels}}
        GROUP BY time, own_name))
GROUP BY time, name
ORDER BY name, time {{> ../parts/questions/fill}};

-- Committed mutations of every kind.
CREATE OR REPLACE VIEW writes_by_type AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution
SELECT l.pattern AS pattern, toString(b.mutation_type) AS mutation_type, {{> ../parts/questions/merged_counts}},
    if(unrated = sampled, NULL, sum(b.estimated_bytes) / seconds) AS byte_rate
FROM (
    SELECT label, mutation_type, {{> ../parts/questions/counts}}, sum(bytes * weight) AS estimated_bytes
    FROM {{> ../parts/questions/chosen_mutations}}
    GROUP BY label, mutation_type) AS b
{{> ../parts/questions/join_labels}}
GROUP BY pattern, mutation_type
ORDER BY count_share DESC, pattern, mutation_type;

CREATE OR REPLACE VIEW errors_by_name AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution,
    {{> ../parts/questions/error_name}}
SELECT error_name(error_code) AS error, operation_of(toString(op_type)) AS operation,
    {{> ../parts/questions/counts}}, {{> ../parts/questions/estimate}},
    weighted / sum(weighted) OVER () AS count_share
FROM {{> ../parts/questions/chosen_operations}}
WHERE error_code != 0
GROUP BY error_code, op_type
ORDER BY weighted DESC, error_code, op_type;
