SELECT reason, toUnixTimestamp64Milli(from_time) AS since, toUnixTimestamp64Milli(to_time) AS until
FROM history_gaps WHERE cluster = {cluster:String} AND reason != 'undecodable'
