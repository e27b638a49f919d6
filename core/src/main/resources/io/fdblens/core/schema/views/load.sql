-- What is loading the database? Load is the estimated time that clients spent waiting, divided by
-- the time that history covers: a Load of 2 is two requests under way at any moment.

-- `dimension` is prefix, pattern, operation or all. A failed operation's latency is not recorded, so
-- it counts in neither Load nor the latencies. By prefix and pattern a scan counts once, however many
-- fetches it took. Latencies are always those of single requests.
CREATE OR REPLACE VIEW load_by AS
WITH {{> ../parts/questions/time}}, trend_step AS resolution, {{> ../parts/questions/trend}},
    {{> ../parts/questions/histogram}}, {{> ../parts/questions/chosen}}
SELECT * EXCEPT quantile_bins FROM (
    SELECT {{> ../parts/questions/dimension}} AS name,
        if(unrated = sampled, NULL, sum(b.estimated_us) / 1e6 / seconds) AS load,
        sum(b.weighted_us) / greatest(sum(sum(b.weighted_us)) OVER (), 1) AS load_share,
        trend_of(sumForEach(b.slots), trend_seconds) AS trend,
        {{> ../parts/questions/merged_counts}},
        sum(b.weighted_us) / nullIf(sum(b.succeeded), 0) / 1e6 AS mean,
        quantilesExactWeightedArrayMerge(0.5, 0.95, 0.99)(b.latencies) AS quantile_bins,
        bin_seconds(quantile_bins[1], max(b.longest_us)) AS p50,
        bin_seconds(quantile_bins[2], max(b.longest_us)) AS p95,
        tail_seconds(quantile_bins[3], max(b.longest_us), mean) AS p99,
        max(b.longest_us) / 1e6 AS longest,
        sum(b.errors) AS sampled_errors, sum(b.weighted_errors) / sum(b.weighted) AS error_share,
        if(unrated = sampled, NULL, sum(b.estimated_bytes) / seconds) AS byte_rate
    FROM (
        WITH n - if({dimension:String} IN ('prefix', 'pattern'), later_fetches, 0) AS counted
        SELECT label, op_type, sum(counted) AS sampled, sumIf(counted, weight = 0) AS unrated,
            sum(counted * weight) AS estimated, sum(counted * w) AS weighted, sum(latency_us * weight) AS estimated_us, sum(latency_us * w) AS weighted_us,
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

-- Attempts by `dimension`: shape, name, transaction (the name, or else the shape), tenant or priority.
-- An attempt's Load counts its overlapping requests once. `margin` is the estimate's relative sampling
-- error at 95% confidence. Written bytes include those of failed commits. `filter` says which dimension the subject is of.
CREATE OR REPLACE VIEW attempts_by AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, trend_step AS resolution,
    {{> ../parts/questions/trend}}, {{> ../parts/questions/histogram}},
    CAST({dimension:String} AS Enum8('shape', 'name', 'transaction', 'tenant', 'priority')) AS ranked
SELECT * EXCEPT (quantile_bins, worst), toString(worst.2) AS example_id, worst.3 AS example_time FROM (
    SELECT multiIf(ranked IN ('tenant', 'priority'), b.other,
            ranked = 'name' OR (ranked = 'transaction' AND t.tells), t.description, s.description) AS subject,
        multiIf(ranked != 'transaction', toString(ranked), max(t.tells), 'name', 'shape') AS filter,
        if(unrated = sampled, NULL, sum(b.estimated_us) / 1e6 / seconds) AS load,
        sum(b.weighted_us) / greatest(sum(sum(b.weighted_us)) OVER (), 1) AS load_share,
        trend_of(sumForEach(b.slots), trend_seconds) AS trend,
        {{> ../parts/questions/merged_counts}}, 1.96 * sqrt(sum(b.variance)) / estimate AS margin,
        sum(b.weighted_duration_us) / sum(b.weighted) / 1e6 AS mean,
        quantilesExactWeightedArrayMerge(0.5, 0.95, 0.99)(b.durations) AS quantile_bins,
        max(b.slowest_one) AS worst,
        bin_seconds(quantile_bins[1], worst.1) AS p50, bin_seconds(quantile_bins[2], worst.1) AS p95,
        tail_seconds(quantile_bins[3], worst.1, mean) AS p99, worst.1 / 1e6 AS longest,
        sum(b.conflicts) / sum(b.weighted) AS conflict_share,
        sum(b.weighted_reads) / sum(b.weighted) AS mean_reads,
        sum(b.weighted_mutations) / sum(b.weighted) AS mean_mutations,
        sum(b.weighted_written) / sum(b.weighted) AS mean_write_bytes,
        sum(b.weighted_read) / sum(b.weighted) AS mean_read_bytes,
        1 - sum(b.weighted_us) / greatest(sum(b.weighted_duration_us), 1) AS idle_share,
        if(unrated = sampled, NULL, sum(b.estimated_read) / seconds) AS read_byte_rate,
        sum(b.weighted_read) / greatest(sum(sum(b.weighted_read)) OVER (), 1) AS read_byte_share,
        if(unrated = sampled, NULL, sum(b.estimated_written) / seconds) AS write_byte_rate,
        sum(b.weighted_written) / greatest(sum(sum(b.weighted_written)) OVER (), 1) AS write_byte_share
    FROM (
        SELECT shape, name,
            multiIf(ranked = 'tenant', named(tenant), ranked = 'priority', ['default', 'batch', 'immediate'][priority + 1], '') AS other,
            {{> ../parts/questions/counts}}, sum(n * w * (w - 1)) AS variance,
            sum(waiting_us * weight) AS estimated_us, sum(waiting_us * w) AS weighted_us,
            sumResample(0, 25, 1)(waiting_us * w, trend_slot(bucket)) AS slots,
            quantilesExactWeightedArrayState(0.5, 0.95, 0.99)(bins, bin_weights) AS durations,
            sum(duration_us * w) AS weighted_duration_us, max(slowest) AS slowest_one,
            sumIf(n * w, error_code = 1020) AS conflicts, sum(reads * w) AS weighted_reads,
            sum(mutation_count * w) AS weighted_mutations,
            sum(read_bytes * weight) AS estimated_read, sum(read_bytes * w) AS weighted_read,
            sum(write_bytes * weight) AS estimated_written, sum(write_bytes * w) AS weighted_written
        FROM {{> ../parts/questions/chosen_attempts}}
        GROUP BY shape, name, other) AS b
    {{> ../parts/questions/join_shapes}}
    GLOBAL ANY LEFT JOIN ({{> ../parts/questions/name_texts}}) AS t ON t.name = b.name
    GROUP BY subject)
ORDER BY load_share DESC, subject;

CREATE OR REPLACE VIEW load_by_shape AS
SELECT subject AS shape, * EXCEPT (subject, filter) FROM attempts_by({{> ../parts/questions/args}}, dimension = 'shape');

-- Bytes read and committed, by `dimension`: prefix or pattern.
CREATE OR REPLACE VIEW bytes_by AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution
SELECT if(CAST({dimension:String} AS Enum8('prefix', 'pattern')) = 'prefix', l.prefix, l.pattern) AS name,
    sum(b.sampled) AS sampled, sum(b.unrated) AS unrated,
    if(unrated = sampled, NULL, sumIf(b.estimated, NOT written) / seconds) AS read_byte_rate,
    sumIf(b.weighted, NOT written) / greatest(sum(sumIf(b.weighted, NOT written)) OVER (), 1) AS read_byte_share,
    if(unrated = sampled, NULL, sumIf(b.estimated, written) / seconds) AS write_byte_rate,
    sumIf(b.weighted, written) / greatest(sum(sumIf(b.weighted, written)) OVER (), 1) AS write_byte_share
FROM (
    SELECT label, written, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated,
        sum(bytes * weight) AS estimated, sum(bytes * w) AS weighted
    FROM (
        SELECT label, false AS written, toUInt64(n - later_fetches) AS n, weight, w, bytes
        FROM {{> ../parts/questions/chosen_operations}} WHERE op_type IN ('get', 'get_range')
        UNION ALL
        SELECT label, true, n, weight, w, bytes FROM {{> ../parts/questions/chosen_mutations}})
    GROUP BY label, written) AS b
{{> ../parts/questions/join_labels}}
GROUP BY name
HAVING sum(b.weighted) > 0
ORDER BY greatest(read_byte_share, write_byte_share) DESC, name;

-- Entries for `prefixes` in the resource: the first part of patterns that no prefix or directory
-- holds, if they have 10% of the operations on keys.
CREATE OR REPLACE VIEW suggested_prefixes AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution
SELECT l.suggestion AS entry, sum(b.sampled) AS sampled,
    sum(b.weighted) / sum(sum(b.weighted)) OVER () AS count_share
FROM (
    SELECT label, {{> ../parts/questions/counts}}
    FROM {{> ../parts/questions/chosen_operations}} WHERE label != 0 GROUP BY label) AS b
{{> ../parts/questions/join_labels}}
GROUP BY entry
QUALIFY entry != '' AND count_share >= 0.1 AND sampled >= 100
ORDER BY count_share DESC, entry;

-- The seven heaviest by Load and the rest as one, so that the series add up to the whole.
CREATE OR REPLACE VIEW load_series AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, chart_step AS resolution
SELECT time, if(place <= 7, own_name, '(the rest)') AS name,
    if(sum(operations) = 0, NULL, sum(estimated_us) / 1e6 / seconds_in(covered, time, chart_step)) AS load,
    nullIf(sum(operations), 0) / seconds_in(covered, time, chart_step) AS rate, sum(samples) AS sampled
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
