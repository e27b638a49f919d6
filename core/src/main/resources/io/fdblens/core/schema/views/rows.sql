-- The row-level relations that users query.

CREATE OR REPLACE VIEW operations AS
WITH {{> ../parts/key_text}}
SELECT {{> ../parts/attempt_columns}},
    addMicroseconds(a.start_time, offset_us) AS event_time,
    sequence, toString(type) AS op_type, l.key_prefix AS key_prefix, l.key_pattern AS key_pattern,
    key, end_key, multiIf(text != '', text, key = '' AND type IN ('get', 'error_get'), '(empty key)',
        concat(if(key = '' AND end_key != '', '.. ', ''), readable(if(key = '', end_key, key), l.directory, l.directory_length))) AS key_text,
    latency_us / 1e6 AS latency, size, error AS error_code
FROM attempts AS a
ARRAY JOIN a.op_type AS type, arrayEnumerate(a.op_type) AS sequence, op_offset_us AS offset_us,
    op_latency_us AS latency_us, op_size AS size, op_error AS error, op_label AS key_label,
    op_key AS key, op_end AS end_key, arrayResize(op_text, length(a.op_type)) AS text
{{> ../parts/label_join}} key_label;

CREATE OR REPLACE VIEW mutations AS
WITH {{> ../parts/key_text}}
SELECT {{> ../parts/attempt_columns}},
    addMicroseconds(a.start_time, a.commit_offset_us) AS event_time,
    sequence, toString(type) AS mutation_type, l.key_prefix AS key_prefix, l.key_pattern AS key_pattern,
    key, if(type = 'clear' AND end = '', concat(key, '\0'), end) AS end_key,
    multiIf(text != '', text, key = '', '(empty key)', readable(key, l.directory, l.directory_length)) AS key_text,
    value_size, value, a.committed AS committed
FROM attempts AS a
ARRAY JOIN a.mutation_type AS type, arrayEnumerate(a.mutation_type) AS sequence,
    mutation_label AS key_label, mutation_key AS key, mutation_end AS end,
    mutation_size AS value_size, mutation_value AS value, arrayResize(mutation_text, length(a.mutation_type)) AS text
{{> ../parts/label_join}} key_label;

CREATE OR REPLACE VIEW conflict_ranges AS
WITH {{> ../parts/key_text}},
    (values -> arrayFilter((v, is_range) -> is_range, values, mutation_is_range)) AS implied
SELECT {{> ../parts/attempt_columns}},
    addMicroseconds(a.start_time, a.commit_offset_us) AS event_time,
    if(is_read, 'read', 'write') AS kind, l.key_prefix AS key_prefix, l.key_pattern AS key_pattern,
    begin_key, if(end = '', concat(begin_key, '\0'), end) AS end_key,
    multiIf(begin_key = '' AND end = '', '(empty key)',
        concat(if(begin_key = '', '.. ', ''), readable(if(begin_key = '', end, begin_key), l.directory, l.directory_length))) AS key_text,
    a.committed AS committed, a.error_code AS error_code
FROM attempts AS a
ARRAY JOIN
    arrayResize(arrayWithConstant(length(read_label), true),
        length(read_label) + length(write_label) + arraySum(mutation_is_range)) AS is_read,
    arrayConcat(read_label, implied(mutation_label), write_label) AS key_label,
    arrayConcat(read_begin, implied(mutation_key), write_begin) AS begin_key,
    arrayConcat(read_end, implied(mutation_end), write_end) AS end
{{> ../parts/label_join}} key_label;

CREATE OR REPLACE VIEW transactions AS
SELECT {{> ../parts/attempt_columns}}, a.start_time AS event_time,
    n.description AS name, s.description AS shape, l.key_prefix AS key_prefix, l.key_pattern AS key_pattern,
    duration_us / 1e6 AS duration, (duration_us - idle_us) / 1e6 AS waiting,
    reads, serial_reads, read_bytes, mutation_count AS mutations, write_bytes, wide_clears,
    multiIf(committed, 'committed', error_code = 1020, 'conflict', error_code != 0, 'error', 'no commit') AS outcome,
    error_code, toString(a.priority) AS priority, nullIf(a.read_version, 0) AS read_version,
    if(commit_distance = 0, NULL, a.read_version + commit_distance) AS commit_version, clock_corrected
FROM attempts AS a
{{> ../parts/label_join}} a.label
GLOBAL ANY LEFT JOIN shapes AS s ON s.cluster = a.cluster AND s.shape = a.shape
GLOBAL ANY LEFT JOIN transaction_names AS n ON n.cluster = a.cluster AND n.name = a.name
WHERE a.shape != 0;

CREATE OR REPLACE VIEW conflicts AS
WITH {{> ../parts/key_text}}
SELECT a.cluster AS cluster, a.bucket AS period_start, loser.2 AS event_time, loser.1 AS transaction_id, loser.4 AS debug_id,
    datacenter, tenant, nullIf(a.sample_rate, 0) AS sample_rate,
    l.key_prefix AS key_prefix, l.key_pattern AS key_pattern, a.key AS begin_key, end_key,
    multiIf(a.text != '', toString(a.text), a.key = '' AND length(end_key) <= 1, '(empty key)',
        concat(if(a.key = '', '.. ', ''), readable(if(a.key = '', end_key, a.key), l.directory, l.directory_length))) AS key_text,
    a.shape AS shape_id, a.name AS name_id, n.description AS name, s.description AS shape, loser.3 / 1e6 AS wasted,
    loser.5 AS winner_id, w.description AS winner_shape, toBool(winner_id = '') AS inferred
FROM summaries AS a
ARRAY JOIN losers AS loser
{{> ../parts/label_join}} a.label
GLOBAL ANY LEFT JOIN shapes AS s ON s.cluster = a.cluster AND s.shape = a.shape
GLOBAL ANY LEFT JOIN shapes AS w ON w.cluster = a.cluster AND w.shape = a.winner_shape
GLOBAL ANY LEFT JOIN transaction_names AS n ON n.cluster = a.cluster AND n.name = a.name
WHERE a.kind = 'blame' AND a.step = 0;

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
