-- Sums over attempts for each `step` seconds, shape, name and tenant, for the findings and the gate. The
-- step is 10, 300 or 3600. All but `sampled` and `unrated` are weighted by the sample rate, and an attempt
-- of unknown rate counts once. Times are seconds. `transaction` is the name, or else the shape.
-- The sums of squares give variances. For bytes they are upper bounds, from each row's largest attempt.
CREATE OR REPLACE VIEW attempt_totals AS
WITH {{> ../parts/filters}}
SELECT per_shape.* EXCEPT (shape, name), per_shape.shape AS shape_id, of_shape.description AS shape, of_name.description AS name,
    if(of_name.tells, of_name.description, of_shape.description) AS transaction
FROM (
    SELECT toUInt32(intDiv(toUInt32(bucket), {step:UInt32}) * {step:UInt32}) AS time, shape, name, named(counted.tenant) AS tenant,
        sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated, sum(samples * share_weight) AS attempts,
        sumIf(samples * share_weight, committed) AS commits, sumIf(samples * share_weight, error_code = 1020) AS conflicts,
        -- 1025 and 1101 are the application's own cancelling.
        sumIf(samples * share_weight, error_code NOT IN (0, 1020, 1025, 1101)) AS errors,
        sum(duration_us * share_weight) / 1e6 AS duration, sum(waiting_us * share_weight) / 1e6 AS waiting,
        sum(counted.reads * share_weight) AS reads, sumIf(mutation_count * share_weight, committed) AS writes,
        sum(counted.read_bytes * share_weight) AS read_bytes, sum(counted.write_bytes * share_weight) AS write_bytes,
        sum(share_weight * counted.read_bytes * greatest(most_read.1, counted.read_bytes / samples)) AS read_squares,
        sum(share_weight * counted.write_bytes * largest.1) AS write_squares,
        sumMap(histogram.1, histogram.2 * share_weight) AS durations
    FROM chosen_attempts({{> ../parts/filtered_args}}, resolution = {step:UInt32}) AS counted
    GROUP BY time, shape, name, tenant) AS per_shape
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = per_shape.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = per_shape.name;
