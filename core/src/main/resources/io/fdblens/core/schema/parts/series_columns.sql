cluster, step, bucket, label, shape, name, priority, datacenter, sample_rate, tenant, sampled
