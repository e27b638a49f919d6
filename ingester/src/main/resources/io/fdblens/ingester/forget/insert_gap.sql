-- So that the erased time is not taken for time in which the cluster was idle.
INSERT INTO summaries (cluster, kind, id, bucket, month, batch, expires, document)
WITH max(document).2 AS checkpoint, JSONExtractRaw(checkpoint, 'manifest') AS manifest
SELECT {cluster:String}, 'gap', 'erasure', now(), toYYYYMM(now()), max(batch), 4294967295,
    (max(batch), concat('{"reason":"forgotten","detail":"erased by fdblens forget","from_time":',
        toString(JSONExtractFloat(manifest, 'start', 'time') - 10), ',"to_time":',
        toString(JSONExtractFloat(manifest, 'progress', 'through_time') + 1), '}'))
FROM summaries WHERE cluster = {cluster:String} AND kind = 'checkpoint'
HAVING JSONExtractFloat(manifest, 'start', 'time') > 0
SETTINGS insert_deduplicate = 0
