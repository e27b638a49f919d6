GLOBAL ANY LEFT JOIN (SELECT * FROM shape_names(cluster = {cluster:String})) AS s ON s.shape = b.shape
