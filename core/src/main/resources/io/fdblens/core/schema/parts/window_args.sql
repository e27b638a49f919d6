-- Passes a view's own cluster and window on to another view.
cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}
