SELECT transaction_id AS id FROM attempts
WHERE start_time > now() - 60 AND transaction_id IN {ids:Array(String)}
