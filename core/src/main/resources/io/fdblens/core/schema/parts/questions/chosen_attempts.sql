-- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, {{> weights}} FROM shape_summary
WHERE {{> ../covering_buckets}} AND {{> chosen_series}} AND takes_key
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR (chosen('operation', 'get') AND made_get) OR (chosen('operation', 'get_range') AND made_get_range)))
