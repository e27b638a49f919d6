SELECT transaction_id FROM attempts
WHERE cluster = {cluster:String} AND batch > {batch:Int64} - 1000 AND shape != 0
AND
{{> parts/holds_checkpoint}}
ORDER BY batch DESC
LIMIT {limit:UInt32}
