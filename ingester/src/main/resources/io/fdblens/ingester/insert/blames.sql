blames (cluster, batch, day, expires, {{names}})
SELECT {cluster:String}, {batch:UInt64}, {day:Date}, toDateTime({expires:UInt32}), *
FROM input('{{structure}}')
WHERE {{> ../parts/is_new}}
