-- A shape's definition lists numbers, each an action times 65,536 plus a pattern. Action 0 is get and
-- 1 is get_range. Schema 1 counted five symptoms in columns, and each count becomes a row of its own.
-- It did not keep their time or bytes, so they get the least that they can have had, or their share.
(cluster, kind, step, bucket, label, shape, code, error_code, datacenter, sample_rate, month, batch, expires,
    sampled, bytes, time_us, histogram, waiting_us, reads, serial_reads, mutation_count, write_bytes, slowest, largest)
SELECT r.cluster, 'attempt', step, bucket, label, r.shape, committed + 2 * has(actions, 0) + 4 * has(actions, 1),
    error_code, datacenter, sample_rate, {{partition}}, batch, expires,
    sampled, read_bytes, duration_us, histogram, waiting_us, reads, serial_reads, mutation_count, write_bytes, slowest, largest
FROM shape_rollup{{local}} AS r
LEFT ANY JOIN (
    SELECT cluster, toUInt16(label) AS shape, arrayMap(touch -> toInt32(floor(toInt32OrZero(touch) / 65536)),
        splitByWhitespace(JSONExtractString(document.2, 'definition'))) AS actions
    FROM summaries{{local}} WHERE kind = 'name' AND id = 'shape') AS defined ON defined.cluster = r.cluster AND defined.shape = r.shape
UNION ALL
SELECT cluster, 'symptom', step, bucket, label, shape, symptom, if(symptom = 2, error_code, 0), datacenter, sample_rate,
    {{partition}}, batch, expires, found, if(symptom = 1, toUInt64(example.1 + 1000000 * (found - 1)), 0),
    greatest(intDiv(duration_us * found, sampled), if(symptom = 2, 2500000 * found, 0)) AS lost_us, ([], []),
    if(symptom = 2, toUInt64(lost_us * (waiting_us / greatest(duration_us, 1))), 0), 0, 0, 0, 0, defaultValueOfArgumentType(slowest), example
FROM shape_rollup{{local}}
ARRAY JOIN [1, 2, 3, 4, 5] AS symptom, [large, long, serial, wide_clearing, directory_reading] AS found,
    [largest, slowest, most_serial, most_wide, slowest] AS example
WHERE found > 0
