-- A record that is missing or stored twice changes these, in the rows or in the rollups.
SELECT count() AS attempts, sum(cityHash64(transaction_id)) AS ids,
    (SELECT count() FROM operations WHERE cluster = '@CLUSTER@') AS operations,
    (SELECT sum(sampled) FROM shape_summary WHERE cluster = '@CLUSTER@' AND step = 10) AS rolled_up,
    (SELECT count() FROM history_gaps WHERE cluster = '@CLUSTER@') AS gaps
FROM transactions
WHERE cluster = '@CLUSTER@'
