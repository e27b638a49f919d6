GLOBAL ANY LEFT JOIN labels AS l ON l.cluster = a.cluster AND l.label =
