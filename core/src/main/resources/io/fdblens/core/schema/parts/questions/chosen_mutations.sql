(SELECT * EXCEPT sampled, {{> weights}} FROM mutation_summary
WHERE {{> ../covering_buckets}} AND {{> chosen_series}} AND takes_key
    AND chosen('operation', 'commit'))
