-- A signal is something that may become a finding, in one period of `step` seconds. Each view here has
-- the columns of the first. They apply only the filters datacenter and tenant, so that narrowing a
-- report to one pattern or name does not make its problems look larger.
--
--   detail                 what picks the advice: the kind of contention, an error code or `batch`
--   label, tenant, key..   where it happened; `shape` and `name` say who did it, and the winner's who won
--   sampled, unrated       samples, and those of unknown rate; the other sums are weighted by the rate
--   lost                   the clients' time that it took, in seconds
--   part                   atomic writes among a key's writes, or a long attempt's time that was not idle
--   example                the size, id and start of an example

CREATE OR REPLACE VIEW symptom_signals AS
WITH {{> ../parts/window}}, {{> ../parts/questions/filters}}, {step:UInt32} AS resolution,
    greatest({{> ../parts/weight}}, 1) AS w
SELECT symptom AS finding, bucket, toUInt32(resolution) AS period,
    multiIf(error_code != 0, toString(error_code), priority = 1, 'batch', '') AS detail,
    label, tenant, key, end_key, toString(text) AS text, shape, name, toUInt32(0) AS winner_shape, toUInt32(0) AS winner_name,
    toUInt64(s.sampled) AS sampled, toUInt64(s.sampled * (sample_rate = 0)) AS unrated, s.sampled * w AS weighted,
    lost_us * w / 1e6 AS lost, s.bytes * w AS bytes, waiting_us * w / 1e6 AS part, tuple(worst.1, worst.2, worst.3) AS example
FROM symptom_summary AS s
WHERE {{> ../parts/covering_buckets}} AND chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant));

-- A loser also loses the wait for its failed commit and the pause before its retry, which clients do not
-- record. Together they are about 10 ms.
CREATE OR REPLACE VIEW conflict_signals AS
WITH {{> ../parts/window}}, {{> ../parts/questions/filters}}, {step:UInt32} AS resolution,
    greatest({{> ../parts/weight}}, 1) AS w
SELECT 'Contended range' AS finding, bucket, toUInt32(resolution) AS period, contention AS detail,
    label, tenant, begin_key AS key, end_key, toString(text) AS text, shape, name, winner_shape, winner_name,
    toUInt64(c.sampled) AS sampled, toUInt64(c.sampled * (sample_rate = 0)) AS unrated, c.sampled * w AS weighted,
    (wasted_us / 1e6 + 0.01 * c.sampled) * w AS lost, 0. AS bytes, 0. AS part, tuple(costliest.1, costliest.2, costliest.3) AS example
FROM conflict_summary AS c
WHERE {{> ../parts/covering_buckets}} AND chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant));

-- The reads with which the Record Layer opens a store.
CREATE OR REPLACE VIEW store_opening_signals AS
WITH {{> ../parts/window}}, {{> ../parts/questions/filters}}, {step:UInt32} AS resolution,
    greatest({{> ../parts/weight}}, 1) AS w
SELECT 'Record store opening' AS finding, bucket, toUInt32(resolution) AS period, '' AS detail,
    label, tenant, '' AS key, '' AS end_key, '' AS text, shape, name, toUInt32(0) AS winner_shape, toUInt32(0) AS winner_name,
    toUInt64(o.sampled) AS sampled, toUInt64(o.sampled * (sample_rate = 0)) AS unrated, o.sampled * w AS weighted,
    -- The two reads run side by side.
    latency_us * w / 2e6 AS lost, 0. AS bytes, 0. AS part, tuple(toUInt32(0), toFixedString('', 16), bucket) AS example
FROM operation_summary AS o
WHERE {{> ../parts/covering_buckets}} AND chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant))
    AND op_type = 'get_range'
    AND label GLOBAL IN (SELECT label FROM labels WHERE cluster = {cluster:String} AND key_pattern IN ('store header', 'index state'));

-- The accesses of each key that has 100 samples. Each is taken to cost its storage server 0.1 ms.
CREATE OR REPLACE VIEW key_signals AS
WITH {{> ../parts/questions/filters}}, if({until:UInt32} <= {since:UInt32} + 900, 10, greatest({step:UInt32}, 300)) AS key_step
SELECT if(kind = 'scan', 'Hot range', 'Hot key') AS finding, row.1 AS bucket, toUInt32(greatest(key_step, widest)) AS period,
    toString(kind) AS detail, label, tenant, key, end_key, text, row.2 AS shape, row.3 AS name,
    toUInt32(0) AS winner_shape, toUInt32(0) AS winner_name, row.4 AS sampled, toUInt64(row.4 * (row.5 = 0)) AS unrated,
    row.4 * greatest(row.5, 1) AS weighted, weighted / 1e4 AS lost, row.6 * greatest(row.5, 1) AS bytes,
    row.7 * greatest(row.5, 1) AS part, tuple(toUInt32(0), row.8, row.1) AS example
FROM (
    SELECT kind, tenant, key, end_key, max(k.label) AS label, max(k.text) AS text, max(width) AS widest,
        groupArray((bucket, shape, name, toUInt64(sampled), weight, toUInt64(bytes), toUInt64(atomics), example_id)) AS rows
    FROM key_buckets({{> ../parts/questions/window_args}}) AS k
    WHERE NOT pooled AND chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant))
    GROUP BY kind, tenant, key, end_key
    HAVING sum(sampled) >= 100)
ARRAY JOIN rows AS row;

-- The writes of each pattern whose keys only increase: in 80% of at least five periods, all of them lie
-- beyond those of two periods earlier.
CREATE OR REPLACE VIEW ascent_signals AS
WITH {{> ../parts/questions/filters}}, if({until:UInt32} <= {since:UInt32} + 900, 10, 300) AS key_step
SELECT 'Ever-increasing keys' AS finding, bucket, toUInt32(key_step) AS period, 'write' AS detail, label, tenant,
    low AS key, '' AS end_key, '' AS text, shape, name, toUInt32(0) AS winner_shape, toUInt32(0) AS winner_name,
    sampled, unrated, weighted, weighted / 1e4 AS lost, bytes, 0. AS part, tuple(toUInt32(0), example_id, bucket) AS example
FROM (
    SELECT *, row_number() OVER in_time > 2 AND low > lagInFrame(high, 2) OVER in_time AS advances
    FROM (
        SELECT l.pattern AS pattern, tenant, toDateTime(intDiv(toUInt32(k.bucket), key_step) * key_step, 'UTC') AS bucket,
            min(first_key) AS low, max(last_key) AS high, max(k.label) AS label, max(k.shape) AS shape,
            argMax(k.name, k.shape) AS name, max(k.example_id) AS example_id,
            sum(k.sampled) AS sampled, sumIf(k.sampled, weight = 0) AS unrated,
            sum(k.sampled * greatest(weight, 1)) AS weighted, sum(k.bytes * greatest(weight, 1)) AS bytes
        FROM key_buckets({{> ../parts/questions/window_args}}) AS k
        GLOBAL ANY LEFT JOIN ({{> ../parts/questions/label_names}}) AS l ON l.label = k.label
        WHERE kind = 'write' AND k.end_key = '' AND chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant))
        GROUP BY pattern, tenant, bucket)
    WINDOW in_time AS (PARTITION BY pattern, tenant ORDER BY bucket))
WINDOW whole AS (PARTITION BY pattern, tenant)
QUALIFY count() OVER whole >= 5 AND countIf(advances) OVER whole >= 0.8 * (count() OVER whole - 2);
