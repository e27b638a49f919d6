SELECT max(slowest).1 FROM summaries WHERE cluster = {cluster:String} AND kind = 'checkpoint'
