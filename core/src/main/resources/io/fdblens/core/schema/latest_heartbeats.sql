SELECT * EXCEPT event_time, toUnixTimestamp64Milli(event_time) AS time_millis,
    dateDiff('millisecond', event_time, now64(3)) / 1000 AS age_seconds
FROM heartbeats
WHERE cluster = {cluster:String} AND event_time > now() - INTERVAL 1 DAY
ORDER BY event_time DESC
LIMIT 1 BY instance
