cluster = {cluster:String}, since = {since:UInt32}, until = before_end, filters = {filters:Map(String, Array(String))}
