-- Only so many of an attempt's ranges are weighed, to bound the ingester's memory.
SELECT batch, transaction_id, debug_id, CAST(datacenter AS String) AS datacenter, tenant, sample_rate, shape,
    duration_us, read_version, start_time, commit_offset_us,
    arraySlice(read_label, 1, 100000) AS labels, arraySlice(read_begin, 1, 100000) AS begins,
    arraySlice(read_end, 1, 100000) AS ends
FROM attempts
WHERE cluster = {cluster:String} AND batch > {blame_after:UInt64} AND batch <= {blame_through:UInt64}
    AND batch > (SELECT max(batch) FROM blames WHERE cluster = {cluster:String} AND batch > {blame_after:UInt64})
    AND error_code = 1020
ORDER BY batch
