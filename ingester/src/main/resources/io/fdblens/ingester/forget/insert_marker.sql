-- A marker is a checkpoint row with no document. Its column `slowest` holds its number and the end of its
-- pause, which the guard of the ingester's statements reads: see ../parts/holds_checkpoint.sql.
INSERT INTO summaries (cluster, kind, id, bucket, month, expires, details_expire, slowest)
SELECT {cluster:String}, 'checkpoint', 'erasure', now(), toYYYYMM(now()), 4294967295, 4294967295,
    (max(slowest.1) + 1, '', now() + {pause:UInt32})
FROM summaries WHERE cluster = {cluster:String} AND kind = 'checkpoint'
SETTINGS insert_deduplicate = 0
