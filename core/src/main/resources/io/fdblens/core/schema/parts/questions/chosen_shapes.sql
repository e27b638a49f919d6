SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)
