-- Only operations that succeeded have a latency.

-- `percentile` is between 0 and 100.
CREATE OR REPLACE VIEW latency_series AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, chart_step AS resolution,
    {{> ../parts/questions/histogram}}
SELECT step_of(bucket, chart_step) AS time, toString(op_type) AS operation, toNullable(bin_seconds(
    quantileExactWeightedArray({percentile:Float64} / 100)(bins, bin_weights), max(max_latency_us))) AS latency
FROM {{> ../parts/questions/chosen_operations}}
WHERE error_code = 0
GROUP BY time, operation
ORDER BY operation, time {{> ../parts/questions/fill}};

-- Operations by latency in each step of a chart. A row holds those from half of `below` seconds up
-- to `below`, and every row between the least and the greatest latency is there.
CREATE OR REPLACE VIEW latency_heatmap AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, chart_step AS resolution
SELECT time, exp2(octave) / 1e6 AS below, sampled, estimated AS estimate, weighted, chart_step AS step FROM (
    SELECT step_of(bucket, chart_step) AS time, toUInt8(intDiv(greatest(bin, 1) + 7, 8)) AS octave,
        sum(count) AS sampled, sum(count * weight) AS estimated, sum(count * w) AS weighted
    FROM {{> ../parts/questions/chosen_operations}}
    ARRAY JOIN histogram.1 AS bin, histogram.2 AS count
    WHERE error_code = 0
    GROUP BY time, octave
    ORDER BY octave WITH FILL, time {{> ../parts/questions/fill}})
WHERE octave > 0;

CREATE OR REPLACE VIEW latency_distribution AS
SELECT below, sum(b.sampled) AS sampled, if(sum(b.estimate) = 0 AND sampled > 0, NULL, sum(b.estimate)) AS estimate,
    sum(b.weighted) / sum(sum(b.weighted)) OVER () AS count_share
FROM latency_heatmap({{> ../parts/questions/args}}) AS b
GROUP BY below
ORDER BY below;

-- Whole attempts over time, each step with its slowest one. `detail` is chart, for 100 to 300 steps, or table, for up to 24.
CREATE OR REPLACE VIEW attempt_series AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, {{> ../parts/questions/histogram}},
    if(CAST({detail:String} AS Enum8('chart', 'table')) = 'chart', chart_step, trend_step) AS resolution
SELECT time, resolution AS step, sampled, estimated / step_seconds AS attempt_rate, waited / step_seconds AS load,
    conflicts / step_seconds AS conflict_rate, bytes_read / step_seconds AS read_byte_rate, bytes_written / step_seconds AS write_byte_rate,
    if(sampled = 0, NULL, bin_seconds(quantile_bins[1], worst.1)) AS p50,
    if(sampled = 0, NULL, tail_seconds(quantile_bins[2], worst.1, mean)) AS p99,
    if(sampled = 0, NULL, worst.1 / 1e6) AS longest, toStringCutToZero(worst.2) AS example_id, worst.3 AS example_time
FROM (
    SELECT *, if(sampled > 0 AND unrated = sampled, NULL, seconds_in(covered, time, resolution)) AS step_seconds
    FROM (
        SELECT step_of(bucket, resolution) AS time, {{> ../parts/questions/counts}}, sum(waiting_us * weight) / 1e6 AS waited,
            sumIf(n * weight, error_code = 1020) AS conflicts, sum(read_bytes * weight) AS bytes_read, sum(write_bytes * weight) AS bytes_written,
            quantilesExactWeightedArray(0.5, 0.99)(bins, bin_weights) AS quantile_bins, sum(duration_us * w) / weighted / 1e6 AS mean,
            max(slowest) AS worst
        FROM {{> ../parts/questions/chosen_attempts}}
        GROUP BY time
        ORDER BY time WITH FILL FROM step_of(window_start, resolution) TO toDateTime(window_end, 'UTC') STEP resolution))
ORDER BY time;
