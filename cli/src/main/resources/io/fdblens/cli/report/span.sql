SELECT first_second, last_second, toUInt32(read_through) AS read_through FROM history_span(cluster = {cluster:String})
