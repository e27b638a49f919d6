SELECT count() AS sampled, sum(1 / sample_rate) AS estimated
FROM transactions
WHERE event_time >= toDateTime(@FROM@) AND event_time < toDateTime(@TO@)
