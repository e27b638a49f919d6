SELECT max(batch) AS batch FROM summaries WHERE cluster = {cluster:String} AND kind = 'checkpoint'
