SELECT toFloat64(from_time) AS from, toFloat64(to_time) AS to, reason, estimated_records AS estimate
FROM history_gaps
ORDER BY from_time
