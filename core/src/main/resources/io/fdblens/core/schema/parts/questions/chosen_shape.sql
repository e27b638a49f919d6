(empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shape_names(cluster = {cluster:String}) WHERE chosen('shape', description)))
