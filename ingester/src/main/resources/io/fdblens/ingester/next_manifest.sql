SELECT manifest FROM attempts
WHERE cluster = {cluster:String} AND shape = 0 AND batch = (
    SELECT batch FROM attempts WHERE cluster = {cluster:String} AND batch >= {batch:UInt64} ORDER BY batch LIMIT 1)
AND
{{> parts/holds_checkpoint}}
