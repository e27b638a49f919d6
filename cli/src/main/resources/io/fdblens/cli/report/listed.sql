cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, ids = {ids:Array(String)}
