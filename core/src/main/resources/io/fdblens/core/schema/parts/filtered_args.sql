-- Passes a view's own cluster, window and filters on to another view.
cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
