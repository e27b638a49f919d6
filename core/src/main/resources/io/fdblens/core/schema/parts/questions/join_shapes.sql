GLOBAL ANY LEFT JOIN ({{> shape_names}}) AS s ON s.shape = b.shape
