SELECT id, toUInt32(from_time) AS began, toUInt32(max(seen_at)) AS seen, max(end_key) = '' AS erased,
    arrayMap(server -> toInt64(server), max(servers)) AS team
FROM shard_history
WHERE cluster = {cluster:String}
GROUP BY id, from_time
HAVING toUInt32(min(to_time)) = 4294967295
ORDER BY from_time
