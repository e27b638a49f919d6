SELECT transaction_id FROM transactions
WHERE event_time > now() - 60 AND transaction_id IN {ids:Array(String)}
