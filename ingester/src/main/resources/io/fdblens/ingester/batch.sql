-- What the rollups are summed from.
SELECT start_time, CAST(datacenter AS String) AS datacenter, sample_rate, transaction_id, label, shape, committed,
    error_code, duration_us, idle_us, reads, serial_reads, directory_reads, mutation_count, write_bytes, wide_clears,
    op_type, op_offset_us, op_latency_us, op_size, op_error, op_label,
    mutation_type, mutation_label, mutation_key, mutation_end, mutation_size
FROM attempts
WHERE cluster = {cluster:String} AND batch = {batch:UInt64} AND shape != 0
