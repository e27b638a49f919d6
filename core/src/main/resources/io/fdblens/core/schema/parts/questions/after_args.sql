cluster = {cluster:String}, since = after_start, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
