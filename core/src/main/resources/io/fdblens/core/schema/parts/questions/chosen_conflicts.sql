(SELECT * EXCEPT sampled, {{> weights}} FROM conflict_summary
WHERE {{> ../covering_buckets}} AND {{> chosen_series}} AND chosen('operation', 'commit')
    AND has_chosen_key(begin_key, end_key))
