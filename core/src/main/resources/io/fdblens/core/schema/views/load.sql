-- What is loading the database? Load is the estimated time that clients spent waiting, divided by
-- the time that history covers: a Load of 2 is two requests under way at any moment.

-- Which prefixes, patterns or operations take the clients' time? One row for each, with its Load, counts and latencies.
-- `dimension` is prefix, pattern, operation or all. A failed operation's latency is not recorded, so
-- it counts in neither Load nor the latencies. By prefix and pattern a scan counts once, however many
-- fetches it took. Latencies are always those of single requests.
CREATE OR REPLACE VIEW load_by AS
WITH {{> ../parts/trend}}, {{> ../parts/bin_seconds}}
SELECT * EXCEPT quantile_bins FROM (
    SELECT multiIf(CAST({dimension:String} AS Enum8('prefix', 'pattern', 'operation', 'all')) = 'all', 'all',
            {dimension:String} = 'prefix', of_label.prefix, {dimension:String} = 'pattern', of_label.pattern, per_label.operation) AS name,
        if(unrated = sampled, NULL, sum(per_label.estimated_us) / 1e6 / seconds) AS load,
        sum(per_label.weighted_us) / greatest(sum(sum(per_label.weighted_us)) OVER (), 1) AS load_share,
        trend_of(sumForEach(per_label.slots), trend_seconds) AS trend,
        sum(per_label.sampled) AS sampled, sum(per_label.unrated) AS unrated,
        if(unrated = sampled, NULL, sum(per_label.estimated)) AS estimate, estimate / seconds AS rate,
        sum(per_label.weighted) / sum(sum(per_label.weighted)) OVER () AS count_share,
        sum(per_label.weighted_us) / nullIf(sum(per_label.succeeded), 0) / 1e6 AS mean,
        quantilesExactWeightedArrayMerge(0.5, 0.95, 0.99)(per_label.latencies) AS quantile_bins,
        bin_seconds(quantile_bins[1], max(per_label.longest_us)) AS p50,
        bin_seconds(quantile_bins[2], max(per_label.longest_us)) AS p95,
        tail_seconds(quantile_bins[3], max(per_label.longest_us), mean) AS p99,
        max(per_label.longest_us) / 1e6 AS longest,
        sum(per_label.errors) AS sampled_errors, sum(per_label.weighted_errors) / sum(per_label.weighted) AS error_share,
        if(unrated = sampled, NULL, sum(per_label.estimated_bytes) / seconds) AS byte_rate
    FROM (
        WITH samples - if({dimension:String} IN ('prefix', 'pattern'), later_fetches, 0) AS counted
        SELECT label, operation, sum(counted) AS sampled, sumIf(counted, weight = 0) AS unrated,
            sum(counted * weight) AS estimated, sum(counted * share_weight) AS weighted,
            sum(latency_us * weight) AS estimated_us, sum(latency_us * share_weight) AS weighted_us,
            sumResample(0, 25, 1)(latency_us * share_weight, trend_slot(bucket)) AS slots,
            quantilesExactWeightedArrayState(0.5, 0.95, 0.99)(histogram.1, histogram.2 * quantile_weight * (error_code = 0)) AS latencies,
            sumIf(samples * share_weight, error_code = 0) AS succeeded,
            max(max_latency_us) AS longest_us, sum(bytes * weight) AS estimated_bytes,
            sumIf(samples, error_code != 0) AS errors, sumIf(samples * share_weight, error_code != 0) AS weighted_errors
        FROM chosen_operations({{> ../parts/filtered_args}}, resolution = trend_step)
        GROUP BY label, operation) AS per_label
    GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = per_label.label
    GROUP BY name)
ORDER BY load_share DESC, name;

-- Attempts by `dimension`: shape, name, transaction (the name, or else the shape), tenant or priority.
-- An attempt's Load counts its overlapping requests once. `margin` is the estimate's relative sampling
-- error at 95% confidence. Written bytes include those of failed commits. `filter` says which dimension the subject is of.
CREATE OR REPLACE VIEW attempts_by AS
WITH {{> ../parts/trend}}, {{> ../parts/bin_seconds}},
    CAST({dimension:String} AS Enum8('shape', 'name', 'transaction', 'tenant', 'priority')) AS ranked
SELECT * EXCEPT (quantile_bins, worst), toString(worst.2) AS example_id, worst.3 AS example_time FROM (
    SELECT multiIf(ranked IN ('tenant', 'priority'), per_shape.other,
            ranked = 'name' OR (ranked = 'transaction' AND of_name.tells), of_name.description, of_shape.description) AS subject,
        multiIf(ranked != 'transaction', toString(ranked), max(of_name.tells), 'name', 'shape') AS filter,
        if(unrated = sampled, NULL, sum(per_shape.estimated_us) / 1e6 / seconds) AS load,
        sum(per_shape.weighted_us) / greatest(sum(sum(per_shape.weighted_us)) OVER (), 1) AS load_share,
        trend_of(sumForEach(per_shape.slots), trend_seconds) AS trend,
        sum(per_shape.sampled) AS sampled, sum(per_shape.unrated) AS unrated,
        if(unrated = sampled, NULL, sum(per_shape.estimated)) AS estimate, estimate / seconds AS rate,
        sum(per_shape.weighted) / sum(sum(per_shape.weighted)) OVER () AS count_share,
        1.96 * sqrt(sum(per_shape.variance)) / estimate AS margin,
        sum(per_shape.weighted_duration_us) / sum(per_shape.weighted) / 1e6 AS mean,
        quantilesExactWeightedArrayMerge(0.5, 0.95, 0.99)(per_shape.durations) AS quantile_bins,
        max(per_shape.slowest_one) AS worst,
        bin_seconds(quantile_bins[1], worst.1) AS p50, bin_seconds(quantile_bins[2], worst.1) AS p95,
        tail_seconds(quantile_bins[3], worst.1, mean) AS p99, worst.1 / 1e6 AS longest,
        sum(per_shape.conflicts) / sum(per_shape.weighted) AS conflict_share,
        sum(per_shape.weighted_reads) / sum(per_shape.weighted) AS mean_reads,
        sum(per_shape.weighted_mutations) / sum(per_shape.weighted) AS mean_mutations,
        sum(per_shape.weighted_written) / sum(per_shape.weighted) AS mean_write_bytes,
        sum(per_shape.weighted_read) / sum(per_shape.weighted) AS mean_read_bytes,
        1 - sum(per_shape.weighted_us) / greatest(sum(per_shape.weighted_duration_us), 1) AS idle_share,
        if(unrated = sampled, NULL, sum(per_shape.estimated_read) / seconds) AS read_byte_rate,
        sum(per_shape.weighted_read) / greatest(sum(sum(per_shape.weighted_read)) OVER (), 1) AS read_byte_share,
        if(unrated = sampled, NULL, sum(per_shape.estimated_written) / seconds) AS write_byte_rate,
        sum(per_shape.weighted_written) / greatest(sum(sum(per_shape.weighted_written)) OVER (), 1) AS write_byte_share
    FROM (
        SELECT shape, name,
            multiIf(ranked = 'tenant', if(tenant = '', '(none)', tenant),
                ranked = 'priority', ['default', 'batch', 'immediate'][priority + 1], '') AS other,
            sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
            sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted,
            sum(samples * share_weight * (share_weight - 1)) AS variance,
            sum(waiting_us * weight) AS estimated_us, sum(waiting_us * share_weight) AS weighted_us,
            sumResample(0, 25, 1)(waiting_us * share_weight, trend_slot(bucket)) AS slots,
            quantilesExactWeightedArrayState(0.5, 0.95, 0.99)(histogram.1, histogram.2 * quantile_weight) AS durations,
            sum(duration_us * share_weight) AS weighted_duration_us, max(slowest) AS slowest_one,
            sumIf(samples * share_weight, error_code = 1020) AS conflicts, sum(reads * share_weight) AS weighted_reads,
            sum(mutation_count * share_weight) AS weighted_mutations,
            sum(read_bytes * weight) AS estimated_read, sum(read_bytes * share_weight) AS weighted_read,
            sum(write_bytes * weight) AS estimated_written, sum(write_bytes * share_weight) AS weighted_written
        FROM chosen_attempts({{> ../parts/filtered_args}}, resolution = trend_step)
        GROUP BY shape, name, other) AS per_shape
    GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = per_shape.shape
    GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = per_shape.name
    GROUP BY subject)
ORDER BY load_share DESC, subject;

-- `attempts_by` for shapes.
CREATE OR REPLACE VIEW load_by_shape AS
SELECT subject AS shape, * EXCEPT (subject, filter) FROM attempts_by({{> ../parts/filtered_args}}, dimension = 'shape');

-- Bytes read and committed, by `dimension`: prefix or pattern.
CREATE OR REPLACE VIEW bytes_by AS
WITH {{> ../parts/covered_time}}
SELECT if(CAST({dimension:String} AS Enum8('prefix', 'pattern')) = 'prefix', of_label.prefix, of_label.pattern) AS name,
    sum(per_label.sampled) AS sampled, sum(per_label.unrated) AS unrated,
    if(unrated = sampled, NULL, sumIf(per_label.estimated, NOT written) / seconds) AS read_byte_rate,
    sumIf(per_label.weighted, NOT written) / greatest(sum(sumIf(per_label.weighted, NOT written)) OVER (), 1) AS read_byte_share,
    if(unrated = sampled, NULL, sumIf(per_label.estimated, written) / seconds) AS write_byte_rate,
    sumIf(per_label.weighted, written) / greatest(sum(sumIf(per_label.weighted, written)) OVER (), 1) AS write_byte_share
FROM (
    SELECT label, written, sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
        sum(bytes * weight) AS estimated, sum(bytes * share_weight) AS weighted
    FROM (
        SELECT label, false AS written, toUInt64(samples - later_fetches) AS samples, weight, share_weight, bytes
        FROM chosen_operations({{> ../parts/filtered_args}}, resolution = 0) WHERE op_type IN ('get', 'get_range')
        UNION ALL
        SELECT label, true, samples, weight, share_weight, bytes FROM chosen_mutations({{> ../parts/filtered_args}}, resolution = 0))
    GROUP BY label, written) AS per_label
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = per_label.label
GROUP BY name
HAVING sum(per_label.weighted) > 0
ORDER BY greatest(read_byte_share, write_byte_share) DESC, name;

-- Entries for `prefixes` in the resource: the first part of patterns that no prefix or directory
-- holds, if they have 10% of the operations on keys.
CREATE OR REPLACE VIEW suggested_prefixes AS
SELECT of_label.suggestion AS entry, sum(per_label.sampled) AS sampled,
    sum(per_label.weighted) / sum(sum(per_label.weighted)) OVER () AS count_share
FROM (
    SELECT label, sum(samples) AS sampled, sum(samples * share_weight) AS weighted
    FROM chosen_operations({{> ../parts/filtered_args}}, resolution = 0) WHERE label != 0 GROUP BY label) AS per_label
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = per_label.label
GROUP BY entry
QUALIFY entry != '' AND count_share >= 0.1 AND sampled >= 100
ORDER BY count_share DESC, entry;

-- Load and operations a second over time, by `dimension` as in `load_by`. The seven heaviest by Load and
-- the rest as one, so that the series add up to the whole.
CREATE OR REPLACE VIEW load_series AS
WITH {{> ../parts/covered_time}}
SELECT time, if(place <= 7, own_name, '(the rest)') AS name,
    if(sum(operations) = 0, NULL, sum(estimated_us) / 1e6 / seconds_in(covered, time, chart_step)) AS load,
    nullIf(sum(operations), 0) / seconds_in(covered, time, chart_step) AS rate, sum(samples) AS sampled
FROM (
    SELECT *, dense_rank() OVER (ORDER BY whole_us DESC, own_name) AS place FROM (
        SELECT time, multiIf(CAST({dimension:String} AS Enum8('prefix', 'pattern', 'operation', 'all')) = 'all', 'all',
                {dimension:String} = 'prefix', of_label.prefix, {dimension:String} = 'pattern', of_label.pattern,
                per_label.operation) AS own_name,
            sum(per_label.us) AS estimated_us, sum(per_label.estimated) AS operations,
            sum(per_label.sampled) AS samples, sum(sum(per_label.weighted_us)) OVER (PARTITION BY own_name) AS whole_us
        FROM (
            SELECT step_of(bucket, chart_step) AS time, label, operation, sum(samples) AS sampled, sum(samples * weight) AS estimated,
                sum(latency_us * weight) AS us, sum(latency_us * share_weight) AS weighted_us
            FROM chosen_operations({{> ../parts/filtered_args}}, resolution = chart_step)
            GROUP BY time, label, operation) AS per_label
        GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = per_label.label
        GROUP BY time, own_name))
GROUP BY time, name
ORDER BY name, time WITH FILL FROM step_of(window_start, chart_step) TO toDateTime(window_end, 'UTC') STEP chart_step;

-- Committed mutations of every kind.
CREATE OR REPLACE VIEW writes_by_type AS
WITH {{> ../parts/covered_time}}
SELECT of_label.pattern AS pattern, toString(per_label.mutation_type) AS mutation_type, sum(per_label.sampled) AS sampled,
    sum(per_label.unrated) AS unrated, if(unrated = sampled, NULL, sum(per_label.estimated)) AS estimate, estimate / seconds AS rate,
    sum(per_label.weighted) / sum(sum(per_label.weighted)) OVER () AS count_share,
    if(unrated = sampled, NULL, sum(per_label.estimated_bytes) / seconds) AS byte_rate
FROM (
    SELECT label, mutation_type, sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
        sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted, sum(bytes * weight) AS estimated_bytes
    FROM chosen_mutations({{> ../parts/filtered_args}}, resolution = 0)
    GROUP BY label, mutation_type) AS per_label
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = per_label.label
GROUP BY pattern, mutation_type
ORDER BY count_share DESC, pattern, mutation_type;

-- Failed operations by their error.
CREATE OR REPLACE VIEW errors_by_name AS
WITH {{> ../parts/covered_time}}, {{> ../parts/error_name}}
SELECT error_name(error_code) AS error, operation,
    sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
    sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted, if(unrated = sampled, NULL, estimated) AS estimate,
    estimate / seconds AS rate,
    weighted / sum(weighted) OVER () AS count_share
FROM chosen_operations({{> ../parts/filtered_args}}, resolution = 0)
WHERE error_code != 0
GROUP BY error_code, op_type, operation
ORDER BY weighted DESC, error_code, op_type;
