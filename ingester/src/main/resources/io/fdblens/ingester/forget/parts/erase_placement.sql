ALTER TABLE shard_history{{local}} DELETE WHERE cluster = {cluster:String};
ALTER TABLE server_history{{local}} DELETE WHERE cluster = {cluster:String};
ALTER TABLE load_history{{local}} DELETE WHERE cluster = {cluster:String};
