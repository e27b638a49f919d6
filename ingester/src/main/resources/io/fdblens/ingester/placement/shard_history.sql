shard_history (cluster, id, from_time, to_time, seen_at, expires, tenant, begin_key, end_key, servers)
SELECT {cluster:String}, id, from_time, to_time, seen_at, now() + {retention:UInt32} - age, unhex(tenant), unhex(begin_key), unhex(end_key),
    arrayMap(server -> toUInt64(server), servers)
FROM input('id Int64, from_time UInt32, to_time UInt32, seen_at UInt32, age UInt32, tenant String, begin_key String, end_key String, servers Array(Int64)')
-- `fdblens forget` needs a time in which no keys are written.
WHERE (SELECT throwIf(max(slowest).3 > now(), 'Erasing: is erasing part of this history, for fdblens forget')
    FROM summaries WHERE cluster = {cluster:String} AND kind = 'checkpoint') = 0
