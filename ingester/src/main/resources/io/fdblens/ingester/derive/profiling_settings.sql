INSERT INTO profiling_settings (cluster, batch, event_time, version, sample_rate, size_limit)
{{> ../parts/in_one_block}} (
SELECT cluster, batch, change.1, untuple(change.2)
FROM attempts
ARRAY JOIN JSONExtract(manifest, 'settings',
    'Array(Tuple(time Float64, period Tuple(version Int64, sample_rate Nullable(Float64), size_limit Nullable(Int64))))') AS change
WHERE manifest != '' AND {{> ../parts/this_batch}})
