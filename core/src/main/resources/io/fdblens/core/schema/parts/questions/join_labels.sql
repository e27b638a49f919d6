GLOBAL ANY LEFT JOIN (SELECT * FROM label_names(cluster = {cluster:String})) AS l ON l.label = b.label
