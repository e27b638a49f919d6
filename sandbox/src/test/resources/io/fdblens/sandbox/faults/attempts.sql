SELECT transaction_id AS id, toUnixTimestamp64Milli(start_time) AS start FROM attempts
WHERE cluster = {cluster:String} AND manifest = ''
