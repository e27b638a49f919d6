-- The columns of `summaries` that every rollup has, and the weights of a row.
--   weight            how many real events one sample stands for, or 0 if its sample rate is unknown. For estimates
--   share_weight      the same, but a sample of unknown rate counts once. For shares and means
--   quantile_weight   that in sixteenths, since quantiles take whole weights
cluster, step, bucket, label, shape, name, priority, datacenter, sample_rate, tenant, sampled,
if(sample_rate > 0, 1 / sample_rate, 0) AS weight, greatest(weight, 1) AS share_weight, toUInt64(round(16 * share_weight)) AS quantile_weight
