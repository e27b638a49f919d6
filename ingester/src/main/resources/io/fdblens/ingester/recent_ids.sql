SELECT transaction_id FROM attempts
WHERE cluster = {cluster:String} AND batch + 1000 > {batch:UInt64} AND shape != 0
AND
{{> parts/holds_checkpoint}}
{{#about_batch}}
AND
{{> parts/holds_batch}}
{{/about_batch}}
ORDER BY batch DESC
LIMIT {limit:UInt32}
