cluster = {cluster:String} AND event_time >= toDateTime({since:UInt32}) AND event_time < toDateTime({until:UInt32})
