-- A name now expires with the last row that can refer to it.
(cluster, kind, label, id, month, batch, expires, document)
SELECT n.cluster, 'name', n.id, toString(n.kind), {{partition}}, n.batch, last.expiry,
    (n.batch, concat('{"kind":', toJSONString(toString(n.kind)), ',"id":', toString(n.id), ',"name":', toJSONString(n.name),
        ',"prefix":', toJSONString(n.prefix), ',"directory":', toJSONString(n.directory),
        ',"directory_length":', toString(n.directory_length), ',"definition":', toJSONString(n.definition), '}'))
FROM names{{local}} AS n FINAL
INNER JOIN (
    SELECT cluster, max(expiry) AS expiry FROM (
        SELECT cluster, toDateTime(max(expires)) AS expiry FROM shape_rollup{{local}} WHERE step = 3600 GROUP BY cluster
        UNION ALL
        SELECT cluster, max(greatest(expires, toDateTime(JSONExtractInt(manifest, 'ingested_at')
            + 86400 * JSONExtractInt(manifest, 'retention', 'rollups'))))
        FROM attempts{{local}} WHERE shape = 0 GROUP BY cluster)
    GROUP BY cluster) AS last ON last.cluster = n.cluster
