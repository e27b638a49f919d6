-- Each hash is a sum over rows, so a row that is missing, doubled or different changes it.
-- Checkpoints and names tell of the run itself, and differ with its restarts.
SELECT * FROM (
    SELECT 'attempts' AS of, 0 AS width, count() AS rows,
        sum(cityHash64(toString(tuple({{#attempt_columns}}{{name}}, {{/attempt_columns}}0)))) AS hash
    FROM attempts WHERE cluster = {cluster:String} AND manifest = ''
    UNION ALL
    SELECT toString(kind), step, count(), sum(hash)
    FROM (
        SELECT kind, step,
            cityHash64(toString(tuple({{#groups}}{{name}}, {{/groups}}{{#aggregates}}{{function}}({{name}}), {{/aggregates}}
                arraySort(groupArrayArray(losers))))) AS hash
        FROM summaries
        WHERE cluster = {cluster:String} AND kind NOT IN ('checkpoint', 'name', 'gap', 'settings', 'read', 'scan', 'write')
        GROUP BY {{#groups}}{{name}}, {{/groups}}cluster)
    GROUP BY kind, step
    UNION ALL
    -- Which keys are pooled depends on where batches end. The totals do not.
    SELECT toString(kind), step, sum(sampled),
        sum(cityHash64(bucket, datacenter, sample_rate) * (sampled + 3 * atomics + 5 * bytes + 7 * latency_us))
    FROM key_summary WHERE cluster = {cluster:String} GROUP BY kind, step
    UNION ALL
    SELECT 'undecodable', 0, count(), sum(cityHash64(from_time, to_time, estimated_records, detail))
    FROM history_gaps WHERE cluster = {cluster:String} AND reason = 'undecodable'
    UNION ALL
    SELECT 'settings', 0, count(), sum(cityHash64(toString((event_time, version, sample_rate, size_limit))))
    FROM profiling_settings WHERE cluster = {cluster:String})
ORDER BY of, width
