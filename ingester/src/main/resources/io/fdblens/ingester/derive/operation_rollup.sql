INSERT INTO operation_rollup ({{> ../parts/rollup_names}},
    op_type, error_code, bytes, latency_us, max_latency_us, histogram)
{{> ../parts/in_one_block}} (
SELECT {{> ../parts/rollup_values}},
    type, error, sum(size), sum(latency), max(slowest), sumMap(bins, counts)
FROM (
    SELECT tick, label, datacenter, sample_rate, type, error, sum(in_bin) AS n, sum(bin_size) AS size,
        sum(bin_latency) AS latency, max(bin_slowest) AS slowest,
        groupArray(bin) AS bins, groupArray(in_bin) AS counts
    FROM (
        WITH {{> ../parts/bin_of}}
        SELECT toUInt32(intDiv(toUnixTimestamp64Micro(start_time) + offset, 10000000)) AS tick,
            key_label AS label, datacenter, sample_rate, type, error, bin_of(us) AS bin,
            count() AS in_bin, sum(size) AS bin_size, sum(us) AS bin_latency, max(us) AS bin_slowest
        FROM attempts
        ARRAY JOIN op_type AS type, op_offset_us AS offset, op_latency_us AS us, op_size AS size,
            op_error AS error, op_label AS key_label
        WHERE {{> ../parts/this_batch}}
        GROUP BY tick, key_label, datacenter, sample_rate, type, error, bin)
    GROUP BY tick, label, datacenter, sample_rate, type, error)
{{> ../parts/steps}}, type, error)
