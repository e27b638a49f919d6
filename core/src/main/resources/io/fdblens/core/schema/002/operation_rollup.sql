(cluster, kind, step, bucket, label, code, error_code, datacenter, sample_rate, month, batch, expires,
    sampled, bytes, time_us, max_us, histogram)
SELECT cluster, 'operation', step, bucket, label, toInt8(op_type), error_code, datacenter, sample_rate, {{partition}}, batch, expires,
    sampled, bytes, latency_us, max_latency_us, histogram
FROM operation_rollup{{local}}
