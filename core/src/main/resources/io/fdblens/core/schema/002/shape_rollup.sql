-- A shape's definition lists numbers, each an action times 65,536 plus a pattern. Action 0 is get and
-- 1 is get_range.
(cluster, kind, step, bucket, label, shape, code, error_code, datacenter, sample_rate, month, batch, expires,
    sampled, bytes, time_us, histogram, waiting_us, reads, serial_reads, mutation_count, write_bytes,
    large, long, serial, wide_clearing, directory_reading, slowest, largest, most_serial, most_wide)
SELECT r.cluster, 'attempt', step, bucket, label, r.shape, committed + 2 * has(actions, 0) + 4 * has(actions, 1),
    error_code, datacenter, sample_rate, {{partition}}, batch, expires,
    sampled, read_bytes, duration_us, histogram, waiting_us, reads, serial_reads, mutation_count, write_bytes,
    large, long, serial, wide_clearing, directory_reading, slowest, largest, most_serial, most_wide
FROM shape_rollup{{local}} AS r
LEFT ANY JOIN (
    SELECT cluster, toUInt16(label) AS shape, arrayMap(touch -> toInt32(floor(toInt32OrZero(touch) / 65536)),
        splitByWhitespace(JSONExtractString(document.2, 'definition'))) AS actions
    FROM summaries{{local}} WHERE kind = 'name' AND id = 'shape') AS defined ON defined.cluster = r.cluster AND defined.shape = r.shape
