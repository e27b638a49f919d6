(cluster, kind, id, month, batch, expires, document)
SELECT cluster, 'settings', toString(generateUUIDv4()), {{partition}}, batch, toDateTime(4294967295),
    (batch, concat('{"time":', toString(toUnixTimestamp64Milli(event_time) / 1000), ',"period":{"version":', toString(version),
        ',"sample_rate":', ifNull(toString(sample_rate), 'null'), ',"size_limit":', ifNull(toString(size_limit), 'null'), '}}'))
FROM profiling_settings{{local}}
