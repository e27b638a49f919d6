SELECT toFloat64(max(event_time)) AS newest FROM transactions
