SELECT transaction_id AS id, count() AS copies, any(sample_rate) AS rate
FROM transactions
GROUP BY id
