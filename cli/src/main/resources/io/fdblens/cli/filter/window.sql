cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}
