-- The span that is stored, and a recent attempt that failed.
SELECT toUInt32(min(event_time)) AS since, toUInt32(max(event_time)) + 1 AS until,
    (SELECT toString(transaction_id) FROM conflicts ORDER BY event_time DESC LIMIT 1) AS attempt
FROM transactions
