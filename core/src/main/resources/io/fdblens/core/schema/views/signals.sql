-- A signal is something that may become a finding, in one period of `resolution` or `step` seconds.
-- Each view here has the columns of the first. They apply only the filters datacenter and tenant, so that
-- narrowing a report to one pattern or name does not make its problems look larger.
--
--   detail                 what picks the advice: the kind of contention, an error code or `batch`
--   label, tenant, key..   where it happened; `shape` and `name` say who did it, and the winner's who won
--   sampled, unrated       samples, and those of unknown rate; the other sums are weighted by the rate
--   lost                   the clients' time that it took, in seconds
--   part                   atomic writes among a key's writes, or a long attempt's time that was not idle
--   example                the size, id and start of an example

-- Attempts with a symptom that the ingester can tell from one attempt alone.
CREATE OR REPLACE VIEW symptom_signals AS
WITH {{> ../parts/buckets}}, {{> ../parts/filters}}
SELECT symptom AS finding, bucket, {resolution:UInt32} AS period,
    multiIf(error_code != 0, toString(error_code), priority = 1, 'batch', '') AS detail,
    label, tenant, key, end_key, toString(text) AS text, shape, name, toUInt32(0) AS winner_shape, toUInt32(0) AS winner_name,
    toUInt64(counted.sampled) AS sampled, toUInt64(counted.sampled * (sample_rate = 0)) AS unrated,
    counted.sampled * share_weight AS weighted, lost_us * share_weight / 1e6 AS lost, counted.bytes * share_weight AS bytes,
    waiting_us * share_weight / 1e6 AS part, tuple(worst.1, worst.2, worst.3) AS example
FROM symptom_summary AS counted
WHERE cluster = {cluster:String} AND covers_window(step, bucket) AND chosen('datacenter', named(datacenter))
    AND chosen('tenant', named(tenant));

-- Blamed conflicts. A loser also loses the wait for its failed commit and the pause before its retry, which
-- clients do not record. Together they are about 10 ms.
CREATE OR REPLACE VIEW conflict_signals AS
WITH {{> ../parts/buckets}}, {{> ../parts/filters}}
SELECT 'Contended range' AS finding, bucket, {resolution:UInt32} AS period, contention AS detail,
    label, tenant, begin_key AS key, end_key, toString(text) AS text, shape, name, winner_shape, winner_name,
    toUInt64(counted.sampled) AS sampled, toUInt64(counted.sampled * (sample_rate = 0)) AS unrated,
    counted.sampled * share_weight AS weighted, (wasted_us / 1e6 + 0.01 * counted.sampled) * share_weight AS lost, 0. AS bytes, 0. AS part,
    tuple(costliest.1, costliest.2, costliest.3) AS example
FROM conflict_summary AS counted
WHERE cluster = {cluster:String} AND covers_window(step, bucket) AND chosen('datacenter', named(datacenter))
    AND chosen('tenant', named(tenant));

-- The reads with which the Record Layer opens a store.
CREATE OR REPLACE VIEW store_opening_signals AS
WITH {{> ../parts/buckets}}, {{> ../parts/filters}}
SELECT 'Record store opening' AS finding, bucket, {resolution:UInt32} AS period, '' AS detail,
    label, tenant, '' AS key, '' AS end_key, '' AS text, shape, name, toUInt32(0) AS winner_shape, toUInt32(0) AS winner_name,
    toUInt64(counted.sampled) AS sampled, toUInt64(counted.sampled * (sample_rate = 0)) AS unrated,
    counted.sampled * share_weight AS weighted,
    -- The two reads run side by side.
    latency_us * share_weight / 2e6 AS lost, 0. AS bytes, 0. AS part, tuple(toUInt32(0), toFixedString('', 16), bucket) AS example
FROM operation_summary AS counted
WHERE cluster = {cluster:String} AND covers_window(step, bucket) AND chosen('datacenter', named(datacenter))
    AND chosen('tenant', named(tenant))
    AND op_type = 'get_range'
    AND label GLOBAL IN (SELECT label FROM labels WHERE cluster = {cluster:String} AND key_pattern IN ('store header', 'index state'));

-- The accesses of each key that may be hot, and has 100 samples. Each is taken to cost its storage server 0.1 ms.
CREATE OR REPLACE VIEW key_signals AS
WITH {{> ../parts/filters}},
    if({until:UInt32} <= {since:UInt32} + 900, 10, greatest({step:UInt32}, 300)) AS key_step,
    own_accesses AS (
        SELECT *, cityHash64(kind, tenant, key, end_key) AS key_hash FROM key_buckets({{> ../parts/window_args}})
        WHERE chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant))),
    -- A key can only be hot if it has 5% of the reads or of the writes in some period. A long window has millions of
    -- keys, so a first pass finds those with 3%, and only their rows are kept.
    assumeNotNull((
        SELECT arrayPushBack(groupUniqArrayArray(arrayFilter(top -> top.2 >= 0.03 * total, busiest).1), 0)
        FROM (
            WITH toUInt64(sampled * greatest(weight, 1)) AS weighted
            SELECT sum(weighted) AS total, topKWeightedIf(34, 3, 'counts')(key_hash, weighted, NOT pooled) AS busiest
            FROM own_accesses
            GROUP BY intDiv(toUInt32(bucket), key_step), kind = 'write'))) AS candidates
SELECT if(kind = 'scan', 'Hot range', 'Hot key') AS finding, row.bucket AS bucket, toUInt32(greatest(key_step, widest)) AS period,
    toString(kind) AS detail, label, tenant, key, end_key, text, row.shape AS shape, row.name AS name,
    toUInt32(0) AS winner_shape, toUInt32(0) AS winner_name, row.sampled AS sampled, toUInt64(row.sampled * (row.weight = 0)) AS unrated,
    row.sampled * greatest(row.weight, 1) AS weighted, weighted / 1e4 AS lost, row.bytes * greatest(row.weight, 1) AS bytes,
    row.atomics * greatest(row.weight, 1) AS part, tuple(toUInt32(0), row.example_id, row.bucket) AS example
FROM (
    SELECT kind, tenant, key, end_key, max(accesses.label) AS label, max(accesses.text) AS text, max(width) AS widest,
        groupArray(CAST((bucket, shape, name, sampled, weight, bytes, atomics, example_id) AS Tuple(bucket DateTime('UTC'), shape UInt32,
            name UInt32, sampled UInt64, weight Float64, bytes UInt64, atomics UInt64, example_id FixedString(16)))) AS rows
    FROM own_accesses AS accesses
    WHERE NOT pooled AND key_hash IN candidates
    GROUP BY kind, tenant, key, end_key
    HAVING sum(sampled) >= 100)
ARRAY JOIN rows AS row;

-- The writes of each pattern whose keys only increase: in 80% of at least five periods, all of them lie
-- beyond those of two periods earlier.
CREATE OR REPLACE VIEW ascent_signals AS
WITH {{> ../parts/filters}},
    if({until:UInt32} <= {since:UInt32} + 900, 10, 300) AS key_step
SELECT 'Ever-increasing keys' AS finding, bucket, toUInt32(key_step) AS period, 'write' AS detail, label, tenant,
    low AS key, '' AS end_key, '' AS text, shape, name, toUInt32(0) AS winner_shape, toUInt32(0) AS winner_name,
    sampled, unrated, weighted, weighted / 1e4 AS lost, bytes, 0. AS part, tuple(toUInt32(0), example_id, bucket) AS example
FROM (
    SELECT *, row_number() OVER in_time > 2 AND low > lagInFrame(high, 2) OVER in_time AS advances
    FROM (
        SELECT of_label.pattern AS pattern, tenant, toDateTime(intDiv(toUInt32(accesses.bucket), key_step) * key_step, 'UTC') AS bucket,
            min(first_key) AS low, max(last_key) AS high, max(accesses.label) AS label, max(accesses.shape) AS shape,
            argMax(accesses.name, accesses.shape) AS name, max(accesses.example_id) AS example_id,
            sum(accesses.sampled) AS sampled, sumIf(accesses.sampled, weight = 0) AS unrated,
            sum(accesses.sampled * greatest(weight, 1)) AS weighted, sum(accesses.bytes * greatest(weight, 1)) AS bytes
        FROM key_buckets({{> ../parts/window_args}}) AS accesses
        GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = accesses.label
        WHERE kind = 'write' AND accesses.end_key = '' AND chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant))
        GROUP BY pattern, tenant, bucket)
    WINDOW in_time AS (PARTITION BY pattern, tenant ORDER BY bucket))
WINDOW whole AS (PARTITION BY pattern, tenant)
QUALIFY count() OVER whole >= 5 AND countIf(advances) OVER whole >= 0.8 * (count() OVER whole - 2);
