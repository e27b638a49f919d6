SELECT shape, description FROM shapes WHERE cluster = {cluster:String}
