cluster = {cluster:String} AND transaction_id = {id:String}
AND attempt_time >= toDateTime(window_start) AND attempt_time < toDateTime(window_end)
