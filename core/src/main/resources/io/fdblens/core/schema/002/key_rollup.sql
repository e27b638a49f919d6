-- Schema 1 added keys to its rollup every five minutes or 500,000 accesses. The accesses since the
-- last time are taken from the raw rows, each key with a row of its own.
(cluster, kind, step, bucket, label, code, datacenter, sample_rate, tenant, key, end_key, id, month, batch, expires,
    details_expire, sampled, bytes, time_us, slowest, atomics, keys, first_key, last_key, drawn)
SELECT cluster, toString(kind), 300, bucket, label, pooled, datacenter, sample_rate, tenant,
    if(pooled, '', key), if(pooled, '', end_key), if(pooled, toString(cityHash64(key, end_key) % 256), ''), {{partition}}, batch, expires,
    details_expire, sampled, bytes, latency_us, (0, example_id, bucket), atomics, keys,
    if(pooled, first_key, ''), if(pooled, last_key, ''),
    (0, label, 0, 0, if(pooled, tenant, ''), if(pooled, key, ''), if(pooled, end_key, ''))
FROM (
    SELECT cluster, kind, pooled, bucket, batch, expires, details_expire, label, datacenter, tenant, sample_rate,
        key, end_key, first_key, last_key, keys, sampled, atomics, bytes, latency_us, example_id
    FROM key_rollup{{local}}
    UNION ALL
    SELECT raw.cluster, CAST(access.1 AS Enum8('read' = 1, 'scan' = 2, 'write' = 3)), false,
        toStartOfFiveMinutes(start_time), batch, expires, details_expire, access.2, datacenter, tenant, sample_rate,
        access.3, access.4, '', '', 1, 1, access.5, access.6, access.7, transaction_id
    FROM attempts{{local}} AS raw
    ARRAY JOIN arrayConcat(
        arrayFilter(read -> read.1 > 0, arrayMap(
            (type, key_label, first, last, size, us) -> (transform(toInt8(type), [1, 4, 2, 5], [1, 1, 2, 2], 0), key_label, first, last, 0, toUInt64(size), us),
            op_type, op_label, op_key, op_end, op_size, op_latency_us)),
        arrayFilter(write -> committed, arrayMap(
            (type, key_label, first, last, size) -> (3, key_label, first, last, toInt8(type) NOT IN (0, 1, 14, 15), size + length(first) + length(last), 0),
            mutation_type, mutation_label, mutation_key, mutation_end, mutation_size))) AS access
    WHERE (raw.cluster, raw.batch) IN (
        SELECT cluster, batch FROM attempts{{local}}
        LEFT ANY JOIN (SELECT cluster, max(batch) AS sealed FROM key_rollup{{local}} GROUP BY cluster) AS seals USING cluster
        WHERE shape = 0 AND batch > sealed))
