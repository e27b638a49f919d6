-- What the rollups are summed from.
SELECT * EXCEPT (cluster, day, expires, details_expire, manifest, mutation_value, read_begin, read_end, write_begin, write_end)
    REPLACE (CAST(datacenter AS String) AS datacenter)
FROM attempts
WHERE cluster = {cluster:String} AND batch = {batch:UInt64} AND shape != 0
