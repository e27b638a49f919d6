-- Only operations that succeeded have a latency.

-- One percentile of each operation's latency over time.
-- `percentile` is between 0 and 100.
CREATE OR REPLACE VIEW latency_series AS
WITH {{> ../parts/window}}, {{> ../parts/bin_seconds}}
SELECT step_of(bucket, chart_step) AS time, toString(op_type) AS operation, toNullable(bin_seconds(
    quantileExactWeightedArray({percentile:Float64} / 100)(histogram.1, histogram.2 * quantile_weight), max(max_latency_us))) AS latency
FROM chosen_operations({{> ../parts/filtered_args}}, resolution = chart_step)
WHERE error_code = 0
GROUP BY time, operation
ORDER BY operation, time WITH FILL FROM step_of(window_start, chart_step) TO toDateTime(window_end, 'UTC') STEP chart_step;

-- Operations by latency in each step of a chart. A row holds those from half of `below` seconds up
-- to `below`, and every row between the least and the greatest latency is there.
CREATE OR REPLACE VIEW latency_heatmap AS
WITH {{> ../parts/window}}
SELECT time, exp2(octave) / 1e6 AS below, sampled, estimated AS estimate, weighted, chart_step AS step FROM (
    SELECT step_of(bucket, chart_step) AS time, toUInt8(intDiv(greatest(bin, 1) + 7, 8)) AS octave,
        sum(count) AS sampled, sum(count * weight) AS estimated, sum(count * share_weight) AS weighted
    FROM chosen_operations({{> ../parts/filtered_args}}, resolution = chart_step)
    ARRAY JOIN histogram.1 AS bin, histogram.2 AS count
    WHERE error_code = 0
    GROUP BY time, octave
    ORDER BY octave WITH FILL, time WITH FILL FROM step_of(window_start, chart_step) TO toDateTime(window_end, 'UTC') STEP chart_step)
WHERE octave > 0;

-- The window's operations by latency, in the rows of `latency_heatmap`.
CREATE OR REPLACE VIEW latency_distribution AS
SELECT exp2(octave) / 1e6 AS below, sampled, if(estimated = 0 AND sampled > 0, NULL, estimated) AS estimate,
    weighted / sum(weighted) OVER () AS count_share
FROM (
    SELECT toUInt8(intDiv(greatest(bin, 1) + 7, 8)) AS octave,
        sum(count) AS sampled, sum(count * weight) AS estimated, sum(count * share_weight) AS weighted
    FROM chosen_operations({{> ../parts/filtered_args}}, resolution = 0)
    ARRAY JOIN histogram.1 AS bin, histogram.2 AS count
    WHERE error_code = 0
    GROUP BY octave
    ORDER BY octave WITH FILL)
ORDER BY below;

-- Whole attempts over time, each step with its slowest one. `detail` is chart, for 100 to 300 steps, or table, for up to 24.
CREATE OR REPLACE VIEW attempt_series AS
WITH {{> ../parts/covered_time}}, {{> ../parts/bin_seconds}},
    if(CAST({detail:String} AS Enum8('chart', 'table')) = 'chart', chart_step, trend_step) AS resolution
SELECT time, resolution AS step, sampled, estimated / step_seconds AS attempt_rate, waited / step_seconds AS load,
    conflicts / step_seconds AS conflict_rate, bytes_read / step_seconds AS read_byte_rate, bytes_written / step_seconds AS write_byte_rate,
    if(sampled = 0, NULL, bin_seconds(quantile_bins[1], worst.1)) AS p50,
    if(sampled = 0, NULL, tail_seconds(quantile_bins[2], worst.1, mean)) AS p99,
    if(sampled = 0, NULL, worst.1 / 1e6) AS longest, toStringCutToZero(worst.2) AS example_id, worst.3 AS example_time
FROM (
    SELECT *, if(sampled > 0 AND unrated = sampled, NULL, seconds_in(covered, time, resolution)) AS step_seconds
    FROM (
        SELECT step_of(bucket, resolution) AS time, sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
            sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted, sum(waiting_us * weight) / 1e6 AS waited,
            sumIf(samples * weight, error_code = 1020) AS conflicts, sum(read_bytes * weight) AS bytes_read,
            sum(write_bytes * weight) AS bytes_written,
            quantilesExactWeightedArray(0.5, 0.99)(histogram.1, histogram.2 * quantile_weight) AS quantile_bins,
            sum(duration_us * share_weight) / weighted / 1e6 AS mean,
            max(slowest) AS worst
        FROM chosen_attempts({{> ../parts/filtered_args}}, resolution = resolution)
        GROUP BY time
        ORDER BY time WITH FILL FROM step_of(window_start, resolution) TO toDateTime(window_end, 'UTC') STEP resolution))
ORDER BY time;
