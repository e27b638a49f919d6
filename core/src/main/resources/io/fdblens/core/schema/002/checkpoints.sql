-- The names in a manifest hold parts of keys, and a checkpoint never expires, so they stay behind.
-- When history began was not recorded, so the rollups' retention stands in for it.
(cluster, kind, bucket, month, batch, expires, document)
SELECT cluster, 'checkpoint', toStartOfDay(toDateTime(ingested_at, 'UTC')), {{partition}}, batch, toDateTime(4294967295),
    (batch, concat('{"sequence":', toString(batch), ',"id":', JSONExtractRaw(manifest, 'writer'),
        ',"attempts_summarised":', JSONExtractRaw(manifest, 'attempts'),
        ',"blame":{"writers_after":', JSONExtractRaw(manifest, 'settling', 'winners_after'),
        ',"through":', JSONExtractRaw(manifest, 'settling', 'blame', 'through'),
        '},"manifest":{"start":{"version":1,"time":',
        toString(ingested_at - 86400 * JSONExtractInt(manifest, 'retention', 'rollups')), '},',
        arrayStringConcat(arrayMap(field -> concat('"', field, '":', JSONExtractRaw(manifest, field)),
            ['batch', 'writer', 'day', 'ingested_at', 'retention', 'attempts', 'events', 'progress']), ','), '}}'))
FROM (SELECT *, JSONExtractInt(manifest, 'ingested_at') AS ingested_at FROM checkpoints{{local}} FINAL)
