-- After the batch's number come the columns that AttemptReader reads by position.
SELECT batch, transaction_id, debug_id, shape, name, priority, datacenter, tenant, sample_rate,
    label, start_time, clock_corrected, keys_summarised,
    committed, error_code, read_version, if(commit_distance = 0, 0, read_version + commit_distance),
    duration_us, idle_us, reads, serial_reads, directory_reads, mutation_count, write_bytes, wide_clears,
    arrayZip(op_label, op_key, op_end, arrayResize(op_text, length(op_type)), op_type, op_offset_us, op_latency_us, op_size, op_error,
        if(empty(op_first_fetch), range(toUInt32(length(op_type))), op_first_fetch), arrayResize(op_is_range, length(op_type))),
    arrayZip(mutation_label, mutation_key, mutation_end, arrayResize(mutation_text, length(mutation_type)),
        mutation_type, mutation_size, mutation_is_range),
    arrayZip(other_read_label, other_read_begin, other_read_end, arrayResize(other_read_text, length(other_read_label))),
    arrayZip(write_label, write_begin, write_end, arrayWithConstant(length(write_label), ''))
FROM attempts
WHERE cluster = {cluster:String} AND batch > {after:UInt64} AND batch <= {through:UInt64} AND shape != 0
    AND (NOT {for_blame:Bool} OR error_code = 1020 OR mutation_count > 0 OR notEmpty(write_label))
AND
{{> parts/holds_checkpoint}}
{{#about_batch}}
AND
{{> parts/holds_batch}}
{{/about_batch}}
ORDER BY batch, start_time, transaction_id
