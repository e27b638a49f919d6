(cluster, kind, step, bucket, label, code, datacenter, sample_rate, month, batch, expires, sampled, bytes)
SELECT cluster, 'mutation', step, bucket, label, toInt8(mutation_type), datacenter, sample_rate, {{partition}}, batch, expires,
    sampled, bytes
FROM mutation_rollup{{local}}
