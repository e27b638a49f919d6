attempts (cluster, batch, day, expires, details_expire, {{names}})
SELECT {cluster:String}, {batch:UInt64}, {day:Date}, toDateTime({expires:UInt32}), toDateTime({details_expire:UInt32}), *
FROM input('{{structure}}')
WHERE {{> ../parts/is_new}}
