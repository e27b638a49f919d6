SELECT name, extract(type, '^SimpleAggregateFunction\\((\\w+)') AS fn
FROM system.columns
WHERE database = currentDatabase() AND table = '{{table}}' AND default_kind != 'ALIAS'
