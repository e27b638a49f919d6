cluster, month, batch, expires, step, bucket, label, datacenter, sample_rate, sampled
