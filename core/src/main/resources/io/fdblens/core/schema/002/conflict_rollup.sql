(cluster, kind, step, bucket, label, shape, datacenter, sample_rate, tenant, key, end_key, winner_shape,
    month, batch, expires, sampled, time_us, slowest)
SELECT cluster, 'conflict', step, bucket, label, shape, datacenter, sample_rate, tenant, begin_key, end_key, winner_shape,
    {{partition}}, batch, expires, sampled, wasted_us, costliest
FROM conflict_rollup{{local}}
