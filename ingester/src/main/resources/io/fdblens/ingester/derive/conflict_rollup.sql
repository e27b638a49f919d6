INSERT INTO conflict_rollup (cluster, month, batch, expires, step, bucket, label, datacenter, sample_rate,
    tenant, begin_key, end_key, shape, winner_shape, sampled, wasted_us, costliest)
{{> ../parts/in_one_block}} (
SELECT {cluster:String}, toYYYYMM({day:Date}), {batch:UInt64}, toDateTime({rollups_expire:UInt32}),
    step, toDateTime(intDiv(toUInt32(event_time), step) * step) AS at, label, datacenter, sample_rate,
    tenant, begin_key, end_key, shape, winner_shape, count(), sum(wasted_us),
    max((wasted_us, transaction_id, toDateTime(subtractMicroseconds(event_time, wasted_us), 'UTC')))
FROM blames
{{> ../parts/steps}}
WHERE cluster = {cluster:String} AND batch > {blame_after:UInt64} AND batch <= {blame_through:UInt64}
    AND {{> ../parts/is_new}}
GROUP BY step, at, label, datacenter, sample_rate, tenant, begin_key, end_key, shape, winner_shape)
