-- Sums over attempts for each `step` seconds, shape, name and tenant, for the findings and the gate. The
-- step is 10, 300 or 3600. All but `sampled` and `unrated` are weighted by the sample rate, and an attempt
-- of unknown rate counts once. Times are seconds. `transaction` is the name, or else the shape.
-- The sums of squares give variances. For bytes they are upper bounds, from each row's largest attempt.
CREATE OR REPLACE VIEW attempt_totals AS
WITH {{> ../parts/window}}, {{> ../parts/questions/chosen}}, {step:UInt32} AS resolution
SELECT b.* EXCEPT (shape, name), b.shape AS shape_id, s.description AS shape, t.description AS name,
    if(t.tells, t.description, s.description) AS transaction
FROM (
    SELECT toUInt32(intDiv(toUInt32(bucket), resolution) * resolution) AS time, shape, name, named(a.tenant) AS tenant,
        sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * w) AS attempts,
        sumIf(n * w, committed) AS commits, sumIf(n * w, error_code = 1020) AS conflicts,
        -- 1025 and 1101 are the application's own cancelling.
        sumIf(n * w, error_code NOT IN (0, 1020, 1025, 1101)) AS errors,
        sum(duration_us * w) / 1e6 AS duration, sum(waiting_us * w) / 1e6 AS waiting,
        sum(a.reads * w) AS reads, sumIf(mutation_count * w, committed) AS writes,
        sum(a.read_bytes * w) AS read_bytes, sum(a.write_bytes * w) AS write_bytes,
        sum(w * a.read_bytes * greatest(most_read.1, a.read_bytes / n)) AS read_squares,
        sum(w * a.write_bytes * largest.1) AS write_squares,
        sumMap(histogram.1, histogram.2 * w) AS durations
    FROM {{> ../parts/questions/chosen_attempts}} AS a
    GROUP BY time, shape, name, tenant) AS b
{{> ../parts/questions/join_shapes}}
GLOBAL ANY LEFT JOIN ({{> ../parts/questions/name_texts}}) AS t ON t.name = b.name;
