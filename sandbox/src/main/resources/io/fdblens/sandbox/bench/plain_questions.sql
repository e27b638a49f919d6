-- The dashboards' questions on the plain layout, each under its panel's title. They take the
-- cheapest way: no FINAL, no weights, no sparklines, and approximate quantiles.

-- Operations
SELECT sum(latency), count(), avg(error_code != 0), quantile(0.99)(latency)
FROM operations WHERE {{> chosen}};

-- Attempts
SELECT countIf(op_type = 'get_version'), countIf(op_type = 'commit'), countIf(error_code = 1020)
FROM operations WHERE {{> chosen}} AND op_type IN ('get_version', 'commit', 'error_commit');

-- Load by pattern
SELECT toStartOfHour(event_time) AS time, key_prefix, sum(latency)
FROM operations WHERE {{> chosen}} GROUP BY time, key_prefix ORDER BY time;

-- Commits against conflicts
SELECT toStartOfHour(event_time) AS time, op_type, count()
FROM operations WHERE {{> chosen}} AND op_type IN ('commit', 'error_commit')
GROUP BY time, op_type ORDER BY time;

-- Prefixes by Load
SELECT key_prefix, sum(latency) AS load, count(), avg(latency), quantiles(0.95, 0.99)(latency),
    max(latency), countIf(error_code != 0)
FROM operations WHERE {{> chosen}} GROUP BY key_prefix ORDER BY load DESC;

-- Throughput by operation
SELECT toStartOfHour(event_time) AS time, op_type, count()
FROM operations WHERE {{> chosen}} GROUP BY time, op_type ORDER BY time;

-- p${percentile} latency by operation
SELECT toStartOfHour(event_time) AS time, op_type, quantile(0.99)(latency)
FROM operations WHERE {{> chosen}} GROUP BY time, op_type ORDER BY time;

-- Latency over time
SELECT toStartOfHour(event_time) AS time, roundToExp2(toUInt32(latency * 1e6)) AS bin, count()
FROM operations WHERE {{> chosen}} GROUP BY time, bin ORDER BY time;

-- Latency distribution
SELECT roundToExp2(toUInt32(latency * 1e6)) AS bin, count()
FROM operations WHERE {{> chosen}} GROUP BY bin ORDER BY bin;

-- Errors
SELECT error_code, op_type, count() AS errors
FROM operations WHERE {{> chosen}} AND error_code != 0 GROUP BY error_code, op_type ORDER BY errors DESC;

-- Writes
SELECT key_prefix, mutation_type, count() AS writes, sum(value_size)
FROM mutations WHERE {{> chosen}} GROUP BY key_prefix, mutation_type ORDER BY writes DESC;

-- Hot read keys
SELECT key, count() AS reads, avg(latency)
FROM operations WHERE {{> chosen}} AND op_type = 'get' GROUP BY key ORDER BY reads DESC LIMIT 50;
