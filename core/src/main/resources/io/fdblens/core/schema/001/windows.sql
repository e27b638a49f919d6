-- One cluster's rollup rows between `since` and `until`, which are Unix seconds and are moved outwards
-- to multiples of 10. `resolution` is the step of the chart in seconds, a multiple of 10, or 0 for
-- totals. A row stands for `weight` times its counts, and its weight is 0 if its rate is unknown.

CREATE VIEW IF NOT EXISTS operation_buckets AS
WITH {{> ../parts/window}}, {resolution:UInt32} AS resolution
SELECT *, {{> ../parts/weight}} AS weight FROM operation_rollup WHERE {{> ../parts/covering_buckets}};

CREATE VIEW IF NOT EXISTS shape_buckets AS
WITH {{> ../parts/window}}, {resolution:UInt32} AS resolution
SELECT *, {{> ../parts/weight}} AS weight FROM shape_rollup WHERE {{> ../parts/covering_buckets}};

CREATE VIEW IF NOT EXISTS conflict_buckets AS
WITH {{> ../parts/window}}, {resolution:UInt32} AS resolution
SELECT *, {{> ../parts/weight}} AS weight FROM conflict_rollup WHERE {{> ../parts/covering_buckets}};

-- Windows of up to 15 minutes, the ends of longer ones and the newest batches are read from the raw
-- rows, which are exact. Where those have begun to expire, whole buckets of the rollup stand in.
-- The last condition is narrowed by the primary key and the index of times together.
CREATE VIEW IF NOT EXISTS key_buckets AS
WITH {{> ../parts/window}},
    assumeNotNull((SELECT max(batch) FROM key_rollup WHERE cluster = {cluster:String})) AS sealed,
    assumeNotNull((SELECT countIf(details_expire <= now()) = 0 FROM key_rollup
        WHERE cluster = {cluster:String} AND bucket >= toDateTime(intDiv({since:UInt32}, 300) * 300)
            AND bucket < toDateTime({until:UInt32}))) AS raw_is_whole,
    toDateTime(intDiv(window_start + if(raw_is_whole, 299, 0), 300) * 300) AS rollup_start,
    if(raw_is_whole AND window_end <= window_start + 910, rollup_start,
        toDateTime(intDiv(window_end + if(raw_is_whole, 0, 299), 300) * 300)) AS rollup_end
SELECT bucket, kind, pooled, label, datacenter, tenant, sample_rate, {{> ../parts/weight}} AS weight, key, end_key,
    first_key, last_key, keys, sampled, atomics, bytes, latency_us, example_id, toUInt16(300) AS width
FROM key_rollup
WHERE cluster = {cluster:String} AND batch <= sealed AND bucket >= rollup_start AND bucket < rollup_end
UNION ALL
SELECT toDateTime(intDiv(toUInt32(start_time), 10) * 10, 'UTC'), kind, false, label, datacenter, tenant,
    sample_rate, {{> ../parts/weight}}, key, end_key, key, key, toUInt32(1), toUInt64(1), toUInt64(atomic),
    toUInt64(bytes), toUInt64(latency_us), transaction_id, toUInt16(10)
FROM key_accesses
WHERE cluster = {cluster:String} AND start_time >= toDateTime(window_start) AND start_time < toDateTime(window_end)
    AND (batch > sealed OR start_time < rollup_start OR start_time >= rollup_end);
