cluster = {cluster:String} AND batch = {batch:UInt64} AND {{> is_new}}
