INSERT INTO shape_rollup ({{> ../parts/rollup_names}},
    shape, committed, error_code, duration_us, waiting_us, reads, serial_reads, read_bytes,
    mutation_count, write_bytes, large, long, serial, wide_clearing, directory_reading,
    histogram, slowest, largest, most_serial, most_wide)
{{> ../parts/in_one_block}} (
SELECT {{> ../parts/rollup_values}},
    shape, committed, error_code, COLUMNS('^total_') APPLY sum,
    sumMap(histogram), max(slowest), max(largest), max(most_serial), max(most_wide)
FROM (
    WITH {{> ../parts/bin_of}},
        ((value, counts) -> (maxIf(value, counts), argMaxIf(transaction_id, value, counts),
            toDateTime(argMaxIf(start_time, value, counts), 'UTC'))) AS extreme
    SELECT toUInt32(intDiv(toUnixTimestamp64Micro(start_time), 10000000)) AS tick,
        label, datacenter, sample_rate, shape, committed, error_code, count() AS n,
        sum(duration_us) AS total_duration, total_duration - sum(idle_us) AS total_waiting,
        sum(reads) AS total_reads, sum(serial_reads) AS total_serial_reads,
        sum(read_bytes) AS total_read_bytes, sum(mutation_count) AS total_mutations,
        sum(write_bytes) AS total_write_bytes,
        countIf(write_bytes >= 1000000) AS total_large,
        countIf(duration_us >= 2500000) AS total_long,
        countIf(serial_reads >= 20) AS total_serial,
        countIf(wide_clears > 0) AS total_wide_clearing,
        countIf(directory_reads > 0) AS total_directory_reading,
        sumMap([bin_of(duration_us)], [toUInt64(1)]) AS histogram,
        extreme(duration_us, true) AS slowest, extreme(write_bytes, write_bytes > 0) AS largest,
        extreme(serial_reads, serial_reads >= 20) AS most_serial,
        extreme(wide_clears, wide_clears > 0) AS most_wide
    FROM attempts
    WHERE shape != 0 AND {{> ../parts/this_batch}}
    GROUP BY tick, label, datacenter, sample_rate, shape, committed, error_code)
{{> ../parts/steps}}, shape, committed, error_code)
