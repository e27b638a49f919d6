-- Blame reads the columns by position.
SELECT transaction_id, shape, if(commit_distance = 0, 0, read_version + commit_distance) AS version,
    toUnixTimestamp64Micro(start_time) + commit_offset_us AS sent_at,
    op_latency_us[indexOf(op_type, 'commit')] AS latency_us, tenant,
    arrayConcat(
        arrayFilter((keys, is_range, type) -> is_range OR type = 'set_versionstamped_key',
            arrayZip(mutation_key, mutation_end), mutation_is_range, mutation_type),
        arrayZip(write_begin, write_end)) AS ranges
FROM attempts
WHERE cluster = {cluster:String} AND batch > {winners_after:UInt64} AND batch <= {batch:UInt64}
    AND read_version BETWEEN {oldest:Int64} AND {newest:Int64}
    AND (notEmpty(mutation_type) OR notEmpty(write_begin))
ORDER BY version, transaction_id
