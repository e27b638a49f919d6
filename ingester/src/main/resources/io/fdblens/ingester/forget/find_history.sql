SELECT count() AS attempts, toString(toDateTime(min(start_time), 'UTC')) AS first, toString(toDateTime(max(start_time), 'UTC')) AS last,
    (SELECT count() FROM summaries WHERE cluster = {cluster:String} AND kind >= 'name') AS summaries
FROM attempts WHERE cluster = {cluster:String} AND shape != 0
