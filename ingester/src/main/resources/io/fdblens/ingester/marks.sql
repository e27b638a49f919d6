-- Where each batch ended.
WITH JSONExtractString(manifest, 'progress', 'database_id') AS database_id
SELECT batch, database_id, JSONExtractInt(manifest, 'progress', 'positions', database_id, 'through_version') AS version
FROM attempts
WHERE cluster = {cluster:String} AND batch > {after:UInt64} AND batch <= {through:UInt64} AND shape = 0
AND
{{> parts/holds_checkpoint}}
{{#about_batch}}
AND
{{> parts/holds_batch}}
{{/about_batch}}
ORDER BY batch
