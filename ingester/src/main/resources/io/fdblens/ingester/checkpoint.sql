SELECT max(document).2 FROM summaries WHERE cluster = {cluster:String} AND kind = 'checkpoint' HAVING max(document).1 > 0
