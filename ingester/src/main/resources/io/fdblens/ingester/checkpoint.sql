SELECT manifest FROM checkpoints WHERE cluster = {cluster:String} ORDER BY batch DESC LIMIT 1
