-- Single attempts and their operations. Those that read raw rows reach back as far as these are kept.

-- `rank_by` is duration, bytes (written) or read_bytes. A shape offers its extreme attempt of each rollup bucket only.
CREATE OR REPLACE VIEW extreme_attempts AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution,
    {{> ../parts/questions/error_name}},
    CAST({rank_by:String} AS Enum8('duration', 'bytes', 'read_bytes')) != 'duration' AS by_bytes
SELECT extreme.3 AS example_time, toString(extreme.2) AS example_id, s.description AS shape,
    if(by_bytes, extreme.1, extreme.1 / 1e6) AS size,
    multiIf(committed, 'committed', error_code != 0, error_name(error_code), 'no commit') AS outcome
FROM (
    SELECT shape, committed, error_code, multiIf(NOT by_bytes, slowest, {rank_by:String} = 'bytes', largest, most_read) AS extreme
    FROM {{> ../parts/questions/chosen_attempts}}
    WHERE extreme.1 > 0
    ORDER BY extreme.1 DESC, extreme.2
    LIMIT {top:UInt32}) AS b
{{> ../parts/questions/join_shapes}}
ORDER BY size DESC, example_id;

-- The rollups know no debug identifiers, so a search for one covers the whole window.
CREATE OR REPLACE VIEW recent_attempts AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/searched}}, 0 AS resolution,
    {{> ../parts/questions/error_name}},
    counted AS (SELECT * FROM {{> ../parts/questions/chosen_attempts}}),
    if(wanted['debug_id'][1] = '', {top:UInt32}, 1e18) AS enough, {{> ../parts/questions/newest_start}}
SELECT event_time AS example_time, transaction_id AS example_id, debug_id, shape, duration, waiting, reads, mutations,
    write_bytes, if(error_code = 0, t.outcome, error_name(error_code)) AS outcome, datacenter, name, tenant
FROM transactions AS t
WHERE {{> ../parts/questions/chosen_row}} AND among_newest(attempt_time)
ORDER BY attempt_time DESC, transaction_id
LIMIT {top:UInt32};

-- A search for a key or a debug identifier covers the newest million operations.
CREATE OR REPLACE VIEW recent_operations AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/searched}}, 0 AS resolution,
    {{> ../parts/questions/error_name}},
    counted AS (SELECT * FROM {{> ../parts/questions/chosen_operations}}),
    if(wanted['key'][1] = '' AND wanted['debug_id'][1] = '', {top:UInt32}, 1e6) AS enough, {{> ../parts/questions/newest_start}}
SELECT event_time, operation_of(op_type) AS operation, leftUTF8(o.key_text, 300) AS key_text, latency, size AS bytes,
    error_name(error_code) AS error, transaction_id AS example_id, debug_id, attempt_time AS example_time
FROM operations AS o
WHERE {{> ../parts/questions/chosen_row}} AND chosen('operation', operation) AND startsWith(key, wanted['key'][1])
    AND among_newest(attempt_time)
ORDER BY event_time DESC, transaction_id, sequence DESC
LIMIT {top:UInt32};

CREATE OR REPLACE VIEW recent_conflicts AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/searched}}, 0 AS resolution,
    counted AS (SELECT * FROM {{> ../parts/questions/chosen_conflicts}}),
    {top:UInt32} AS enough, {{> ../parts/questions/newest_start}}
SELECT event_time AS example_time, leftUTF8(c.key_text, 300) AS key_text, transaction_id AS example_id, debug_id, shape,
    wasted AS duration, winner_id, if(inferred, '(not sampled)', winner_shape) AS winner
FROM conflicts AS c
WHERE {{> ../parts/questions/chosen_row}} AND startsWith(begin_key, wanted['key'][1])
    AND among_newest(event_time)
ORDER BY event_time DESC, transaction_id
LIMIT {top:UInt32};

-- The newest clears that reach beyond the ids of one pattern, with both bounds.
CREATE OR REPLACE VIEW recent_range_clears AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/searched}}, 0 AS resolution,
    {{> ../parts/questions/range_text}},
    counted AS (SELECT bucket, sampled AS n FROM symptom_summary
        WHERE {{> ../parts/covering_buckets}} AND {{> ../parts/questions/chosen_series}} AND symptom = 'Wide clears'),
    -- The summaries count failed commits too, and know no keys or debug identifiers.
    if(wanted['key'][1] = '' AND wanted['debug_id'][1] = '', 10 * {top:UInt32}, 1e18) AS enough, {{> ../parts/questions/newest_start}}
SELECT example_time, range_text(tenant, text, key, end_key, l.directory, l.directory_length) AS key_text,
    l.pattern AS pattern, example_id, debug_id
FROM (
    SELECT start_time AS example_time, toString(transaction_id) AS example_id, debug_id, tenant,
        key_label AS label, key, end_key, text
    FROM (
        SELECT * FROM attempts
        WHERE cluster = {cluster:String} AND wide_clears > 0 AND committed AND among_newest(start_time)
            AND {{> ../parts/questions/chosen_series}} AND startsWith(debug_id, wanted['debug_id'][1])
            AND arrayExists(key -> startsWith(key, wanted['key'][1]), mutation_key)
        ORDER BY start_time DESC
        LIMIT {top:UInt32})
    ARRAY JOIN mutation_label AS key_label, mutation_key AS key, mutation_end AS end_key,
        arrayResize(mutation_text, length(mutation_key)) AS text
    WHERE end_key != '' AND startsWith(key, wanted['key'][1])
    ORDER BY example_time DESC, key
    LIMIT {top:UInt32}) AS b
{{> ../parts/questions/join_labels}}
ORDER BY example_time DESC, key;

-- The next three show one attempt that began in the window.
CREATE OR REPLACE VIEW attempt_summary AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/error_name}}, {{> ../parts/key_text}}
SELECT t.event_time AS event_time, t.debug_id AS debug_id, t.shape AS shape,
    if(error_code = 0, t.outcome, error_name(error_code)) AS outcome, duration, waiting, reads, serial_reads,
    read_bytes, mutations, write_bytes, priority, t.datacenter AS datacenter, escaped(t.tenant) AS tenant,
    t.sample_rate AS sample_rate, leftUTF8(c.key_text, 300) AS lost_on, c.winner_id AS winner_id, t.name AS name
FROM (SELECT * FROM transactions WHERE {{> ../parts/questions/one_attempt}}) AS t
GLOBAL ANY LEFT JOIN (
    SELECT transaction_id, key_text, winner_id FROM conflicts
    WHERE cluster = {cluster:String} AND transaction_id = {id:String}
        AND event_time >= toDateTime(window_start) AND event_time < toDateTime(window_end + 3600)) AS c
    ON c.transaction_id = t.transaction_id;

CREATE OR REPLACE VIEW attempt_timeline AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/names}}, {{> ../parts/questions/error_name}}
SELECT sequence, dateDiff('microsecond', attempt_time, event_time) / 1e6 AS start, latency,
    operation_of(op_type) AS operation, leftUTF8(o.key_text, 300) AS key_text, size AS bytes,
    error_name(error_code) AS error
FROM operations AS o
WHERE {{> ../parts/questions/one_attempt}}
ORDER BY start, sequence;

CREATE OR REPLACE VIEW attempt_writes AS
WITH {{> ../parts/questions/time}}
SELECT sequence, mutation_type, leftUTF8(m.key_text, 300) AS key_text, value_size AS bytes
FROM mutations AS m
WHERE {{> ../parts/questions/one_attempt}}
ORDER BY sequence;
