-- One cluster's rollup rows between `since` and `until`, which are Unix seconds and are moved outwards
-- to multiples of 10. `resolution` is the step of the chart in seconds, a multiple of 10, or 0 for
-- totals. A row stands for `weight` times its counts, and its weight is 0 if its rate is unknown.

CREATE OR REPLACE VIEW operation_buckets AS
WITH {{> ../parts/window}}, {resolution:UInt32} AS resolution
SELECT *, {{> ../parts/weight}} AS weight FROM operation_summary WHERE {{> ../parts/covering_buckets}};

CREATE OR REPLACE VIEW shape_buckets AS
WITH {{> ../parts/window}}, {resolution:UInt32} AS resolution
SELECT *, {{> ../parts/weight}} AS weight FROM shape_summary WHERE {{> ../parts/covering_buckets}};

CREATE OR REPLACE VIEW conflict_buckets AS
WITH {{> ../parts/window}}, {resolution:UInt32} AS resolution
SELECT *, {{> ../parts/weight}} AS weight FROM conflict_summary WHERE {{> ../parts/covering_buckets}};

-- Windows of up to 15 minutes and the ends of longer ones are read to the nearest 10 s: from the raw
-- rows, which are exact, except where traffic was so dense that it has summaries at that step. Where
-- the raw rows have begun to expire, whole buckets of five minutes stand in.
CREATE OR REPLACE VIEW key_buckets AS
WITH {{> ../parts/window}},
    assumeNotNull((SELECT countIf(details_expire <= now()) = 0 FROM summaries
        WHERE cluster = {cluster:String} AND kind IN ('read', 'scan', 'write') AND step = 300
            AND bucket >= toDateTime(intDiv({since:UInt32}, 300) * 300) AND bucket < toDateTime({until:UInt32}))) AS raw_is_whole,
    toDateTime(intDiv(window_start + if(raw_is_whole, 299, 0), 300) * 300) AS rollup_start,
    if(raw_is_whole AND window_end <= window_start + 910, rollup_start,
        toDateTime(intDiv(window_end + if(raw_is_whole, 0, 299), 300) * 300)) AS rollup_end,
    (at -> at >= toDateTime(window_start) AND at < toDateTime(window_end) AND (at < rollup_start OR at >= rollup_end)) AS at_an_end
SELECT bucket, kind, pooled, label, shape, name, datacenter, tenant, sample_rate, {{> ../parts/weight}} AS weight, key, end_key,
    toString(text) AS text, first_key, last_key, keys, sampled, atomics, bytes, latency_us, example_id, step AS width
FROM key_summary
WHERE cluster = {cluster:String}
    AND ((step = 300 AND bucket >= rollup_start AND bucket < rollup_end) OR (step = 10 AND at_an_end(bucket)))
UNION ALL
SELECT toDateTime(intDiv(toUInt32(start_time), 10) * 10, 'UTC'), kind, false, label, shape, name, datacenter, tenant,
    sample_rate, {{> ../parts/weight}}, key, end_key, text, key, key, toUInt64(1), sampled, toUInt64(atomic),
    toUInt64(bytes), toUInt64(latency_us), transaction_id, toUInt16(10)
FROM key_accesses
WHERE cluster = {cluster:String} AND at_an_end(start_time) AND NOT keys_summarised;
