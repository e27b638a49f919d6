-- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, {{> weights}} FROM shape_rollup
WHERE {{> ../covering_buckets}} AND {{> chosen_series}} AND {{> chosen_shape}}
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
