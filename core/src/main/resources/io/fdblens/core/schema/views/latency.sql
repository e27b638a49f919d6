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
SELECT time, exp2(octave) / 1e6 AS below, sampled, estimated AS estimate, weighted FROM (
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
