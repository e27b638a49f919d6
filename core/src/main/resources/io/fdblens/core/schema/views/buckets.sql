-- One cluster's rollup rows between `since` and `until`, which are Unix seconds and are moved outwards
-- to multiples of 10. `resolution` is the step of the chart in seconds, a multiple of 10, or 0 for totals.

-- The window's events.
CREATE OR REPLACE VIEW operation_buckets AS
WITH {{> ../parts/buckets}}
SELECT * FROM operation_summary WHERE cluster = {cluster:String} AND covers_window(step, bucket);

-- The window's attempts.
CREATE OR REPLACE VIEW shape_buckets AS
WITH {{> ../parts/buckets}}
SELECT * FROM shape_summary WHERE cluster = {cluster:String} AND covers_window(step, bucket);

-- The window's blamed conflicts.
CREATE OR REPLACE VIEW conflict_buckets AS
WITH {{> ../parts/buckets}}
SELECT * FROM conflict_summary WHERE cluster = {cluster:String} AND covers_window(step, bucket);

-- How many samples of any kind the window has under each label, shape, name, tenant and data centre.
CREATE OR REPLACE VIEW sample_buckets AS
WITH {{> ../parts/buckets}}
SELECT label, shape, name, tenant, datacenter, sampled FROM summaries
WHERE cluster = {cluster:String} AND covers_window(step, bucket) AND kind IN ('operation', 'mutation', 'attempt', 'conflict');

-- The key summaries, and in the same form the raw accesses that have no summary of 10 s. `at` is the time to
-- filter on, which is indexed in both.
CREATE OR REPLACE VIEW key_rows AS
SELECT cluster, bucket AS at, step AS width, bucket, kind, pooled, label, shape, name, datacenter, tenant,
    sample_rate, if(sample_rate > 0, 1 / sample_rate, 0) AS weight, key, end_key, toString(text) AS text, first_key, last_key,
    keys, sampled, atomics, bytes, latency_us, example_id
FROM key_summary
UNION ALL
SELECT cluster, toDateTime(start_time, 'UTC'), toUInt16(10), toDateTime(intDiv(toUInt32(start_time), 10) * 10, 'UTC'), kind, false, label, shape, name,
    datacenter, tenant, sample_rate, if(sample_rate > 0, 1 / sample_rate, 0), key, end_key, text, key, key,
    toUInt64(1), sampled, toUInt64(atomic), toUInt64(bytes), toUInt64(latency_us), transaction_id
FROM key_accesses
-- This is the expression of the index by_raw_keys.
WHERE if(keys_summarised, 0, shape) > 0;

-- The window's accesses of keys, in buckets of `width` seconds. Windows of up to 15 minutes and the ends of longer
-- ones are read to the nearest 10 s: from the raw rows, which are exact, except where traffic was so dense that it
-- has summaries at that step. Where the raw rows have begun to expire, whole buckets of five minutes stand in.
CREATE OR REPLACE VIEW key_buckets AS
WITH {{> ../parts/window}},
    assumeNotNull((SELECT countIf(details_expire <= now()) = 0 FROM summaries
        WHERE cluster = {cluster:String} AND kind IN ('read', 'scan', 'write') AND step = 300
            AND bucket >= toDateTime(intDiv({since:UInt32}, 300) * 300) AND bucket < toDateTime({until:UInt32}))) AS raw_is_whole,
    toDateTime(intDiv(window_start + if(raw_is_whole, 299, 0), 300) * 300) AS rollup_start,
    if(raw_is_whole AND window_end <= window_start + 910, rollup_start,
        toDateTime(intDiv(window_end + if(raw_is_whole, 0, 299), 300) * 300)) AS rollup_end,
    (at -> at >= toDateTime(window_start) AND at < toDateTime(window_end) AND (at < rollup_start OR at >= rollup_end)) AS at_an_end
SELECT bucket, kind, pooled, label, shape, name, datacenter, tenant, sample_rate, weight, key, end_key,
    text, first_key, last_key, keys, sampled, atomics, bytes, latency_us, example_id, width
FROM key_rows
WHERE cluster = {cluster:String} AND ((width = 300 AND at >= rollup_start AND at < rollup_end) OR (width = 10 AND at_an_end(at)));
