-- An ingester that died in a batch may have stored blames and not their rollup, which is made here.
(cluster, kind, step, bucket, label, shape, datacenter, sample_rate, tenant, key, end_key, winner_shape,
    month, batch, expires, sampled, time_us, slowest, losers)
SELECT old.cluster, if(width = 0, 'blame', 'conflict'), width,
    toDateTime(toUInt32(event_time) - toUInt32(event_time) % greatest(width, 10)),
    label, shape, datacenter, sample_rate, tenant, begin_key, end_key, winner_shape,
    {{partition}}, batch, if(width = 0, expires, addDays(expires, longer)), 1, wasted_us,
    if(width = 0, (0, '', 0), (wasted_us, toString(transaction_id), toUInt32(subtractMicroseconds(event_time, wasted_us)))),
    if(width = 0, [(toString(transaction_id), event_time, wasted_us, debug_id, winner_id)], [])
FROM blames{{local}} AS old
LEFT ANY JOIN (
    SELECT cluster, maxIf(batch, kind = 'conflict') > maxIf(batch, kind = 'checkpoint') AS rolled_up,
        JSONExtractUInt(max(document).2, 'blame', 'through') AS checkpointed,
        JSONExtractInt(max(document).2, 'manifest', 'retention', 'rollups')
            - JSONExtractInt(max(document).2, 'manifest', 'retention', 'operations') AS longer
    FROM summaries{{local}} WHERE kind IN ('checkpoint', 'conflict') AND step IN (0, 3600)
    GROUP BY cluster) AS done ON done.cluster = old.cluster
ARRAY JOIN if(rolled_up OR batch <= checkpointed, [0], [0, 10, 300, 3600]) AS width
