SELECT count() AS attempts, toString(toDateTime(min(start_time), 'UTC')) AS first, toString(toDateTime(max(start_time), 'UTC')) AS last,
    (SELECT count() FROM summaries WHERE cluster = {cluster:String} AND kind >= 'name')
    + (SELECT count() FROM shard_history WHERE cluster = {cluster:String}) AS summaries
FROM attempts WHERE cluster = {cluster:String} AND shape != 0
