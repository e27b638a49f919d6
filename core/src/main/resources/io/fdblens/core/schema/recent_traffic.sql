-- The estimated attempts in each 10 s. They do not depend on the rate that they were sampled at.
SELECT toUInt32(bucket) AS time, sum(sampled / sample_rate) AS attempts
FROM shape_summary
WHERE cluster = {cluster:String} AND step = 10 AND bucket >= now() - {seconds:UInt32} AND sample_rate > 0
GROUP BY time
