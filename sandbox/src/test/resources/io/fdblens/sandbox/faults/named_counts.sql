SELECT * FROM (
    SELECT key_pattern AS name, count() AS sampled FROM operations WHERE cluster = {cluster:String} GROUP BY name
    UNION ALL
    SELECT shape, count() FROM transactions WHERE cluster = {cluster:String} GROUP BY shape)
ORDER BY ALL
