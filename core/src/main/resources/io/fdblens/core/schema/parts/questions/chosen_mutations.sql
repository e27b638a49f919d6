(SELECT * EXCEPT sampled, {{> weights}} FROM mutation_summary
WHERE {{> ../covering_buckets}} AND {{> chosen_series}} AND chosen('operation', 'commit'))
