-- Heartbeats and checkpoints tell of the run itself, and differ with its restarts.
SELECT table, groupArray(name) AS names,
    groupArrayIf(name, type LIKE 'SimpleAggregateFunction(sum,%') AS sums,
    groupArrayIf(name, type LIKE 'SimpleAggregateFunction%') AS aggregates
FROM system.columns
WHERE database = currentDatabase() AND default_kind != 'ALIAS'
    AND table IN (SELECT name FROM system.tables WHERE database = currentDatabase() AND engine LIKE '%MergeTree')
    AND table NOT IN ('heartbeats', 'checkpoints', 'schema_versions')
GROUP BY table
