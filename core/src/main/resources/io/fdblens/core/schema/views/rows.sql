-- The row-level relations that users query.

-- One row for each event.
CREATE OR REPLACE VIEW operations AS
WITH {{> ../parts/key_text}}
SELECT stored.cluster AS cluster, toString(stored.transaction_id) AS transaction_id, stored.debug_id AS debug_id,
    stored.datacenter AS datacenter, stored.tenant AS tenant, nullIf(stored.sample_rate, 0) AS sample_rate,
    stored.start_time AS attempt_time, stored.shape AS shape_id, stored.name AS name_id,
    addMicroseconds(stored.start_time, offset_us) AS event_time,
    sequence, toString(type) AS op_type, of_label.key_prefix AS key_prefix, of_label.key_pattern AS key_pattern,
    key, end_key,
    first_key_text(text, key, end_key, key = '' AND type IN ('get', 'error_get'), of_label.directory, of_label.directory_length) AS key_text,
    latency_us / 1e6 AS latency, size, error AS error_code
FROM attempts AS stored
ARRAY JOIN stored.op_type AS type, arrayEnumerate(stored.op_type) AS sequence, op_offset_us AS offset_us,
    op_latency_us AS latency_us, op_size AS size, op_error AS error, op_label AS key_label,
    op_key AS key, op_end AS end_key, arrayResize(op_text, length(stored.op_type)) AS text
GLOBAL ANY LEFT JOIN labels AS of_label ON of_label.cluster = stored.cluster AND of_label.label = key_label;

-- One row for each mutation, committed or not.
CREATE OR REPLACE VIEW mutations AS
WITH {{> ../parts/key_text}}
SELECT stored.cluster AS cluster, toString(stored.transaction_id) AS transaction_id, stored.debug_id AS debug_id,
    stored.datacenter AS datacenter, stored.tenant AS tenant, nullIf(stored.sample_rate, 0) AS sample_rate,
    stored.start_time AS attempt_time, stored.shape AS shape_id, stored.name AS name_id,
    addMicroseconds(stored.start_time, stored.commit_offset_us) AS event_time,
    sequence, toString(type) AS mutation_type, of_label.key_prefix AS key_prefix, of_label.key_pattern AS key_pattern,
    key, if(type = 'clear' AND end = '', concat(key, '\0'), end) AS end_key,
    multiIf(text != '', text, key = '', '(empty key)', readable(key, of_label.directory, of_label.directory_length)) AS key_text,
    value_size, value, stored.committed AS committed
FROM attempts AS stored
ARRAY JOIN stored.mutation_type AS type, arrayEnumerate(stored.mutation_type) AS sequence,
    mutation_label AS key_label, mutation_key AS key, mutation_end AS end,
    mutation_size AS value_size, mutation_value AS value, arrayResize(mutation_text, length(stored.mutation_type)) AS text
GLOBAL ANY LEFT JOIN labels AS of_label ON of_label.cluster = stored.cluster AND of_label.label = key_label;

-- One row for each conflict range of a commit or a failed commit, with numbers in place of names. A range that
-- repeats a read or a mutation is stored only as a flag on that, and is put together again here.
CREATE OR REPLACE VIEW attempt_ranges AS
WITH (values -> arrayFilter((value, is_range) -> is_range, values, mutation_is_range)) AS implied
SELECT cluster, transaction_id, debug_id, datacenter, tenant, sample_rate, start_time, commit_offset_us, shape, name, committed, error_code,
    if(is_read, 'read', 'write') AS kind, key_label, begin_key, if(end = '', concat(begin_key, '\0'), end) AS end_key,
    begin_key = '' AND end = '' AS is_empty_key
FROM attempts
ARRAY JOIN
    arrayResize(arrayWithConstant(length(read_label), true),
        length(read_label) + length(write_label) + arraySum(mutation_is_range)) AS is_read,
    arrayConcat(read_label, implied(mutation_label), write_label) AS key_label,
    arrayConcat(read_begin, implied(mutation_key), write_begin) AS begin_key,
    arrayConcat(read_end, implied(mutation_end), write_end) AS end;

-- The same with names.
CREATE OR REPLACE VIEW conflict_ranges AS
WITH {{> ../parts/key_text}}
SELECT stored.cluster AS cluster, toString(stored.transaction_id) AS transaction_id, stored.debug_id AS debug_id,
    stored.datacenter AS datacenter, stored.tenant AS tenant, nullIf(stored.sample_rate, 0) AS sample_rate,
    stored.start_time AS attempt_time, stored.shape AS shape_id, stored.name AS name_id,
    addMicroseconds(stored.start_time, commit_offset_us) AS event_time,
    kind, of_label.key_prefix AS key_prefix, of_label.key_pattern AS key_pattern, begin_key, end_key,
    first_key_text('', begin_key, end_key, is_empty_key, of_label.directory, of_label.directory_length) AS key_text,
    committed, error_code
FROM attempt_ranges AS stored
GLOBAL ANY LEFT JOIN labels AS of_label ON of_label.cluster = stored.cluster AND of_label.label = key_label;

-- One row for each attempt. The rows of shape 0 are the batches' manifests.
CREATE OR REPLACE VIEW transactions AS
SELECT stored.cluster AS cluster, toString(stored.transaction_id) AS transaction_id, stored.debug_id AS debug_id,
    stored.datacenter AS datacenter, stored.tenant AS tenant, nullIf(stored.sample_rate, 0) AS sample_rate,
    stored.start_time AS attempt_time, stored.shape AS shape_id, stored.name AS name_id, stored.start_time AS event_time,
    of_name.description AS name, of_shape.description AS shape, of_label.key_prefix AS key_prefix, of_label.key_pattern AS key_pattern,
    duration_us / 1e6 AS duration, (duration_us - idle_us) / 1e6 AS waiting,
    reads, serial_reads, read_bytes, mutation_count AS mutations, write_bytes, wide_clears,
    multiIf(committed, 'committed', error_code = 1020, 'conflict', error_code != 0, 'error', 'no commit') AS outcome,
    error_code, toString(stored.priority) AS priority, nullIf(stored.read_version, 0) AS read_version,
    if(commit_distance = 0, NULL, stored.read_version + commit_distance) AS commit_version, clock_corrected
FROM attempts AS stored
GLOBAL ANY LEFT JOIN labels AS of_label ON of_label.cluster = stored.cluster AND of_label.label = stored.label
GLOBAL ANY LEFT JOIN shapes AS of_shape ON of_shape.cluster = stored.cluster AND of_shape.shape = stored.shape
GLOBAL ANY LEFT JOIN transaction_names AS of_name ON of_name.cluster = stored.cluster AND of_name.name = stored.name
WHERE stored.shape != 0;

-- One row for each attempt that lost a conflict, with the range that is blamed. Filter it on `period_start`, which is indexed.
CREATE OR REPLACE VIEW blamed_losers AS
SELECT cluster, bucket AS period_start, loser.2 AS event_time, loser.1 AS transaction_id, loser.4 AS debug_id, datacenter, tenant,
    sample_rate, label, shape, name, key, end_key, toString(text) AS text, loser.3 AS wasted_us,
    loser.5 AS winner_id, winner_shape, winner_name
FROM summaries
ARRAY JOIN losers AS loser
WHERE kind = 'blame' AND step = 0;

-- The same with names.
CREATE OR REPLACE VIEW conflicts AS
WITH {{> ../parts/key_text}}
SELECT stored.cluster AS cluster, period_start, event_time, transaction_id, debug_id,
    datacenter, tenant, nullIf(stored.sample_rate, 0) AS sample_rate,
    of_label.key_prefix AS key_prefix, of_label.key_pattern AS key_pattern, stored.key AS begin_key, end_key,
    first_key_text(text, stored.key, end_key, stored.key = '' AND length(end_key) <= 1,
        of_label.directory, of_label.directory_length) AS key_text,
    stored.shape AS shape_id, stored.name AS name_id, of_name.description AS name, of_shape.description AS shape,
    wasted_us / 1e6 AS wasted, winner_id, of_winner.description AS winner_shape, toBool(winner_id = '') AS inferred
FROM blamed_losers AS stored
GLOBAL ANY LEFT JOIN labels AS of_label ON of_label.cluster = stored.cluster AND of_label.label = stored.label
GLOBAL ANY LEFT JOIN shapes AS of_shape ON of_shape.cluster = stored.cluster AND of_shape.shape = stored.shape
GLOBAL ANY LEFT JOIN shapes AS of_winner ON of_winner.cluster = stored.cluster AND of_winner.shape = stored.winner_shape
GLOBAL ANY LEFT JOIN transaction_names AS of_name ON of_name.cluster = stored.cluster AND of_name.name = stored.name;

-- One row for each key that an attempt read, each fetch of a scan and each mutation that it committed,
-- at the attempt's start. Only scans and clears of a range have an end key. A scan's later fetches
-- have the range of its first, and add to its bytes and time but not to its count.
CREATE OR REPLACE VIEW key_accesses AS
WITH (values -> if(empty(op_first_fetch), values, arrayMap(first -> values[first + 1], op_first_fetch))) AS of_first_fetch
SELECT cluster, keys_summarised, start_time, transaction_id, shape, name, datacenter, tenant, sample_rate,
    CAST(if(type IN ('get', 'error_get'), 1, 2) AS Enum8('read' = 1, 'scan' = 2, 'write' = 3)) AS kind,
    key_label AS label, key, end_key, text, toUInt64(position = first_position) AS sampled, toUInt8(0) AS atomic,
    size AS bytes, latency_us
FROM attempts
ARRAY JOIN op_type AS type, op_label AS key_label, of_first_fetch(op_key) AS key, of_first_fetch(op_end) AS end_key,
    of_first_fetch(arrayResize(op_text, length(op_type))) AS text, op_size AS size, op_latency_us AS latency_us,
    arrayEnumerate(op_type) AS position, of_first_fetch(arrayEnumerate(op_type)) AS first_position
WHERE type IN ('get', 'error_get', 'get_range', 'error_get_range')
UNION ALL
SELECT cluster, keys_summarised, start_time, transaction_id, shape, name, datacenter, tenant, sample_rate,
    CAST(3 AS Enum8('read' = 1, 'scan' = 2, 'write' = 3)), key_label, key, end_key, text, toUInt64(1),
    type NOT IN ('set', 'clear', 'set_versionstamped_key', 'set_versionstamped_value'),
    toUInt32(size + length(key) + length(end_key)), toUInt32(0)
FROM attempts
ARRAY JOIN mutation_type AS type, mutation_label AS key_label, mutation_key AS key, mutation_end AS end_key,
    arrayResize(mutation_text, length(mutation_type)) AS text, mutation_size AS size
WHERE committed;
