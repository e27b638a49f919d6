(SELECT count() FROM {{table}} WHERE cluster = {cluster:String} AND batch >= {batch:UInt64}) = 0
