{{table}} (cluster, month, batch, expires, step, {{names}})
SELECT {cluster:String}, toYYYYMM({day:Date}), {batch:UInt64}, toDateTime({rollups_expire:UInt32}), step,
    * REPLACE (toDateTime(intDiv(bucket, step) * step) AS bucket)
FROM input('{{structure}}')
{{> ../parts/steps}}
WHERE {{> ../parts/is_new}}
-- The result must stay one block, since a token covers an insert block by block.
SETTINGS max_block_size = 100000000
