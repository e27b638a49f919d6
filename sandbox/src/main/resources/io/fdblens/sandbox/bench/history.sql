-- The cluster, the span that is stored, and a recent attempt that failed.
SELECT any(attempts.cluster) AS cluster, toUInt32(min(start_time)) AS since, toUInt32(max(start_time)) + 1 AS until,
    toString(argMaxIf(transaction_id, start_time, error_code = 1020)) AS attempt
FROM attempts WHERE shape != 0
