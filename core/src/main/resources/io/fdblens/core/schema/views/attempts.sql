-- Single attempts and their operations. Those that read raw rows reach back as far as these are kept.

-- `rank_by` is duration, bytes (written) or read_bytes. A shape offers its extreme attempt of each rollup bucket only.
CREATE OR REPLACE VIEW extreme_attempts AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution,
    {{> ../parts/questions/error_name}},
    CAST({rank_by:String} AS Enum8('duration', 'bytes', 'read_bytes')) != 'duration' AS by_bytes
SELECT extreme.3 AS example_time, toString(extreme.2) AS example_id, s.description AS shape,
    if(by_bytes, extreme.1, extreme.1 / 1e6) AS size,
    multiIf(committed, 'committed', error_code != 0, error_name(error_code), 'no commit') AS outcome,
    t.description AS name, if(t.tells, t.description, s.description) AS transaction, if(t.tells, 'name', 'shape') AS filter
FROM (
    SELECT shape, name, committed, error_code, multiIf(NOT by_bytes, slowest, {rank_by:String} = 'bytes', largest, most_read) AS extreme
    FROM {{> ../parts/questions/chosen_attempts}}
    WHERE extreme.1 > 0
    ORDER BY extreme.1 DESC, extreme.2
    LIMIT {top:UInt32}) AS b
{{> ../parts/questions/join_shapes}}
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS t ON t.name = b.name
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
WHERE {{> ../parts/questions/chosen_row}} AND chosen('operation', operation) AND has_chosen_key(key, end_key)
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
WHERE {{> ../parts/questions/chosen_row}} AND has_chosen_key(begin_key, end_key)
    AND among_newest(event_time) AND period_start > toDateTime(newest_start) - 10 AND period_start < toDateTime(window_end)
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

-- The next four show the attempts with these `ids` that began in the window. `near` may list their times to
-- within five minutes, which spares a search of all the window.
CREATE OR REPLACE VIEW listed_attempts AS
WITH {{> ../parts/window}}, 0 AS resolution
SELECT *, toString(transaction_id) AS id, op_end, read_bytes
FROM attempts
WHERE cluster = {cluster:String} AND has({ids:Array(String)}, toString(transaction_id)) AND shape != 0
    AND start_time >= toDateTime(window_start) AND start_time < toDateTime(window_end)
    AND (empty({near:Array(UInt32)}) OR toStartOfFiveMinutes(start_time) IN arrayFlatten(arrayMap(
        time -> timeSlots(toDateTime(time - 300, 'UTC'), toUInt32(600), toUInt32(300)), {near:Array(UInt32)})));

-- `blame` is empty unless the attempt lost a conflict, and then it is pending, inferred or witnessed.
-- `filter` says whether its name or its shape tells its kind of transaction.
CREATE OR REPLACE VIEW attempt_details AS
WITH {{> ../parts/questions/error_name}}, {{> ../parts/questions/range_text}}
SELECT a.id AS id, a.start_time AS event_time, a.debug_id AS debug_id, t.description AS name, s.description AS shape,
    multiIf(committed, 'committed', error_code != 0, error_name(error_code), 'no commit') AS outcome,
    duration_us / 1e6 AS duration, (duration_us - idle_us) / 1e6 AS waiting, idle_us / 1e6 AS idle,
    reads, serial_reads, read_bytes, mutation_count AS mutations, write_bytes, toString(a.priority) AS priority,
    a.datacenter AS datacenter, a.tenant AS tenant, nullIf(a.sample_rate, 0) AS sample_rate,
    multiIf(error_code != 1020, '', b.id = '', 'pending', b.winner_id = '', 'inferred', 'witnessed') AS blame,
    if(b.id = '', '', range_text(a.tenant, b.text, b.key, b.end_key, l.directory, l.directory_length)) AS lost_on,
    b.winner_id AS winner_id,
    multiIf(b.winner_id = '', '', winning.tells, winning.description, winners.description) AS winner,
    if(t.tells, 'name', 'shape') AS filter
FROM listed_attempts({{> ../parts/questions/listed_args}}) AS a
GLOBAL ANY LEFT JOIN (
    SELECT loser.1 AS id, label, key, end_key, toString(text) AS text, loser.5 AS winner_id, winner_shape, winner_name
    FROM summaries ARRAY JOIN losers AS loser
    WHERE cluster = {cluster:String} AND kind = 'blame' AND step = 0 AND has({ids:Array(String)}, loser.1)
        AND bucket >= toDateTime(greatest({since:Int64} - 20, 0)) AND bucket < toDateTime({until:Int64} + 3600)) AS b ON b.id = a.id
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS l ON l.label = b.label
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS s ON s.shape = a.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS t ON t.name = a.name
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS winners ON winners.shape = b.winner_shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS winning ON winning.name = b.winner_name;

-- Each attempt's requests, and as `idle` the pauses between them of 1 ms and a fiftieth of its duration or more. It has
-- `steps` of them in all. If those are more than `top`, the commit, the failures and the longest are kept.
CREATE OR REPLACE VIEW attempt_steps AS
WITH {{> ../parts/questions/names}}, {{> ../parts/questions/error_name}}, {{> ../parts/questions/range_text}},
    requests AS (
        SELECT id, tenant, duration_us, sequence, toString(type) AS type_name, offset_us, latency_us, size, code, key_label, key, end_key, text,
            max(offset_us + latency_us) OVER (
                PARTITION BY id ORDER BY offset_us, sequence ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier_end_us
        FROM listed_attempts({{> ../parts/questions/listed_args}})
        ARRAY JOIN op_type AS type, arrayEnumerate(op_type) AS sequence, op_offset_us AS offset_us, op_latency_us AS latency_us,
            op_size AS size, op_error AS code, op_label AS key_label, op_key AS key, op_end AS end_key,
            arrayResize(op_text, length(op_type)) AS text)
SELECT id, sequence, from_us / 1e6 AS start, length_us / 1e6 AS latency, operation,
    multiIf(operation IN ('get', 'get_range'), range_text(tenant, text, key, end_key, l.directory, l.directory_length), '') AS key_text,
    bytes, error_name(error_code) AS error, steps
FROM (
    SELECT id, tenant, sequence, key_label AS label, key, end_key, text, is_pause, if(is_pause, 'idle', operation_of(type_name)) AS operation,
        toUInt64(if(is_pause, earlier_end_us, offset_us)) AS from_us, toInt64(if(is_pause, offset_us - earlier_end_us, latency_us)) AS length_us,
        if(is_pause, 0, size) AS bytes, if(is_pause, 0, code) AS error_code, count() OVER (PARTITION BY id) AS steps
    FROM requests
    ARRAY JOIN if(offset_us >= earlier_end_us + greatest(1000, duration_us / 50), [true, false], [false]) AS is_pause
    ORDER BY operation = 'commit' DESC, error_code != 0 DESC, length_us DESC, sequence
    LIMIT {top:UInt32} BY id) AS b
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS l ON l.label = b.label
ORDER BY id, start, sequence, NOT is_pause;

-- Each attempt's first `top` writes: its mutations, and then as `write_conflict` the conflict ranges that it added itself.
CREATE OR REPLACE VIEW attempt_mutations AS
WITH {{> ../parts/questions/range_text}}
SELECT id, sequence, type AS mutation_type, range_text(tenant, text, key, end_key, l.directory, l.directory_length) AS key_text, bytes, writes
FROM (
    SELECT id, tenant, sequence, type, key_label AS label, key, end_key, text, bytes, writes
    FROM (
        SELECT *, length(mutation_key) + length(write_begin) AS writes FROM listed_attempts({{> ../parts/questions/listed_args}}))
    ARRAY JOIN range(1, writes + 1) AS sequence, arrayResize(CAST(mutation_type AS Array(String)), writes, 'write_conflict') AS type,
        arrayConcat(mutation_label, write_label) AS key_label, arrayConcat(mutation_key, write_begin) AS key,
        arrayConcat(mutation_end, write_end) AS end_key, arrayResize(mutation_text, writes) AS text, arrayResize(mutation_size, writes) AS bytes
    WHERE sequence <= {top:UInt32}) AS b
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS l ON l.label = b.label
ORDER BY id, sequence;

-- The same for one attempt, with its requests and mutations alone.
CREATE OR REPLACE VIEW attempt_summary AS
SELECT * EXCEPT id FROM attempt_details({{> ../parts/questions/one_attempt}});

CREATE OR REPLACE VIEW attempt_timeline AS
SELECT * EXCEPT (id, steps) FROM attempt_steps({{> ../parts/questions/one_attempt}}, top = 4000000000)
WHERE operation != 'idle'
ORDER BY start, sequence;

CREATE OR REPLACE VIEW attempt_writes AS
SELECT * EXCEPT (id, writes) FROM attempt_mutations({{> ../parts/questions/one_attempt}}, top = 4000000000)
WHERE mutation_type != 'write_conflict'
ORDER BY sequence;
