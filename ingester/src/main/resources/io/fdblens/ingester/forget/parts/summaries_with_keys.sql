cluster = {cluster:String} AND batch >= {from_batch:UInt64} AND kind >= 'conflict'
