GLOBAL ANY LEFT JOIN ({{> label_names}}) AS l ON l.label = b.label
