SELECT manifest FROM attempts WHERE cluster = {cluster:String} AND batch = {batch:UInt64} AND manifest != ''
