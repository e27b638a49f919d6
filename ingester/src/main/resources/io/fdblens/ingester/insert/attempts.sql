attempts (cluster, batch, day, expires, details_expire, {{names}})
SELECT {cluster:String}, {batch:UInt64}, {day:Date}, toDateTime({expires:UInt32}), toDateTime({details_expire:UInt32}), {{values}}
FROM input('{{structure}}')
WHERE
{{> ../parts/holds_checkpoint}}
AND (SELECT throwIf({follows_rows:Bool} AND count() = 0, 'ClickHouseBehind: lacks the last batch that was written to it')
    + throwIf(max(batch) >= {batch:UInt64}, 'Contended: has this batch from another writer')
FROM attempts WHERE cluster = {cluster:String} AND batch >= {batch:UInt64} - 1) = 0
{{> ../parts/insert_settings}}
