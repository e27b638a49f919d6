-- Blame reads the columns by position. It weighs only so many ranges, to bound its memory.
SELECT batch, transaction_id, debug_id, datacenter, tenant, sample_rate, shape, duration_us,
    read_version, start_time, commit_offset_us,
    arraySlice(arrayZip(read_label, read_begin, read_end), 1, 100000) AS ranges
FROM attempts
WHERE cluster = {cluster:String} AND batch > {blame_after:UInt64} AND batch <= {blame_through:UInt64}
    AND batch > (SELECT max(batch) FROM blames WHERE cluster = {cluster:String} AND batch > {blame_after:UInt64})
    AND error_code = 1020
ORDER BY batch
