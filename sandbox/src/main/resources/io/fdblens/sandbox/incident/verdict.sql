SELECT verdict, finding, reason
FROM release_verdict(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = map(),
    at = {at:UInt32})
