SELECT toUInt32(start_time) AS second FROM listed_attempts({{> listed}}, near = []) LIMIT 1
