(SELECT * EXCEPT sampled, {{> weights}} FROM conflict_summary
WHERE {{> ../covering_buckets}} AND {{> chosen_series}} AND chosen('operation', 'commit')
    AND startsWith(begin_key, wanted['key'][1]))
