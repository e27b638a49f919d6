-- The map is checked more often than the status is read, so it was right at the last status.
SELECT toUInt32(if(count() = 0, 0, greatest(max(seen_at), assumeNotNull((
    SELECT max(event_time) FROM load_history WHERE cluster = {cluster:String} AND server = 0))))) AS time
FROM shard_history WHERE cluster = {cluster:String}
