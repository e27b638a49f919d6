SELECT severity, finding, subject, evidence, during, name, shape, contention
FROM findings(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = map())
