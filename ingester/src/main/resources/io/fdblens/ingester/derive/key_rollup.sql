-- A pool is the light keys of one label whose hashes fall in the same eighth. The key that
-- stands for it wins a race of exponential draws, in which each key is as fast as it is frequent.
INSERT INTO key_rollup (cluster, month, batch, expires, details_expire, bucket, kind, label, datacenter,
    tenant, sample_rate, pooled, key, end_key, first_key, last_key, keys, sampled, atomics, bytes,
    latency_us, example_id)
{{> ../parts/in_one_block}} (
WITH
    cluster = {cluster:String} AND batch > {seal_after:UInt64} AND batch <= {batch:UInt64} AS unsealed,
    toUInt32(intDiv(toUnixTimestamp64Micro(start_time), 300000000) * 300) AS at,
    (SELECT (groupArray(at), groupArray(accesses), min(expiry)) FROM (
        SELECT at, sum(reads + mutation_count * committed) AS accesses, min(details_expire) AS expiry
        FROM attempts WHERE unsealed GROUP BY at)) AS totals
SELECT {cluster:String}, toYYYYMM({day:Date}), {batch:UInt64},
    toDateTime(greatest({rollups_expire:UInt32}, {details_expire:UInt32})), totals.3,
    toDateTime(bucket), kind, label, datacenter, tenant, sample_rate, pool < 8,
    argMin(key, draw), argMin(end_key, draw), min(key), max(key), count(),
    sum(n), sum(atomics), sum(size), sum(latency), argMin(example, draw)
FROM (
    SELECT at AS bucket, kind, label, datacenter, tenant, sample_rate, key, end_key, count() AS n,
        sum(atomic) AS atomics, sum(bytes) AS size, sum(latency_us) AS latency,
        any(transaction_id) AS example,
        cityHash64(bucket, key, end_key) AS hash,
        -log((bitShiftRight(hash, 11) + 1) / pow(2, 53)) / n AS draw,
        if(n * 500 >= transform(bucket, totals.1, totals.2, toUInt64(0)), bitOr(hash, 8), hash % 8) AS pool
    FROM key_accesses
    WHERE unsealed AND {{> ../parts/is_new}}
    GROUP BY bucket, kind, label, datacenter, tenant, sample_rate, key, end_key)
GROUP BY bucket, kind, label, datacenter, tenant, sample_rate, pool)
