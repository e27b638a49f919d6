(cluster, kind, bucket, id, month, batch, expires, document)
SELECT cluster, 'gap', recorded_at, toString(generateUUIDv4()), {{partition}}, batch, expires,
    (batch, concat('{"from_time":', toString(toUnixTimestamp64Milli(from_time) / 1000),
        ',"to_time":', toString(toUnixTimestamp64Milli(to_time) / 1000), ',"reason":', toJSONString(toString(reason)),
        ',"records":', toString(estimated_records), ',"counted":', toString(counted), ',"from_version":', toString(from_version),
        ',"to_version":', toString(to_version), ',"detail":', toJSONString(detail), '}'))
FROM history_gaps{{local}}
