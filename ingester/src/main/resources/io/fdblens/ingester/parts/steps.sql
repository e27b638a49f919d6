ARRAY JOIN [10, 300, 3600] AS step
GROUP BY step, at, label, datacenter, sample_rate
