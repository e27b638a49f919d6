-- Single attempts and their operations. Those that read raw rows reach back as far as these are kept.

-- The `top` slowest or largest attempts. `rank_by` is duration, bytes (written) or read_bytes.
-- A shape offers its extreme attempt of each rollup bucket only.
CREATE OR REPLACE VIEW extreme_attempts AS
WITH {{> ../parts/error_name}},
    CAST({rank_by:String} AS Enum8('duration', 'bytes', 'read_bytes')) != 'duration' AS by_bytes
SELECT extreme.3 AS example_time, toString(extreme.2) AS example_id, of_shape.description AS shape,
    if(by_bytes, extreme.1, extreme.1 / 1e6) AS size,
    multiIf(committed, 'committed', error_code != 0, error_name(error_code), 'no commit') AS outcome,
    of_name.description AS name, if(of_name.tells, of_name.description, of_shape.description) AS transaction,
    if(of_name.tells, 'name', 'shape') AS filter
FROM (
    SELECT shape, name, committed, error_code, multiIf(NOT by_bytes, slowest, {rank_by:String} = 'bytes', largest, most_read) AS extreme
    FROM chosen_attempts({{> ../parts/filtered_args}}, resolution = 0)
    WHERE extreme.1 > 0
    ORDER BY extreme.1 DESC, extreme.2
    LIMIT {top:UInt32}) AS extremes
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = extremes.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = extremes.name
ORDER BY size DESC, example_id;

-- The next four show the attempts with these `ids` that began in the window. `near` may list their times to
-- within five minutes, which spares a search of all the window.
CREATE OR REPLACE VIEW listed_attempts AS
WITH {{> ../parts/window}}
SELECT *, toString(transaction_id) AS id, op_end, read_bytes
FROM attempts
WHERE cluster = {cluster:String} AND has({ids:Array(String)}, toString(transaction_id)) AND shape != 0
    AND start_time >= toDateTime(window_start) AND start_time < toDateTime(window_end)
    AND (empty({near:Array(UInt32)}) OR toStartOfFiveMinutes(start_time) IN arrayFlatten(arrayMap(
        time -> timeSlots(toDateTime(time - 300, 'UTC'), toUInt32(600), toUInt32(300)), {near:Array(UInt32)})));

-- One row for each attempt. `blame` is empty unless the attempt lost a conflict, and then it is pending, inferred or witnessed.
-- `filter` says whether its name or its shape tells its kind of transaction.
CREATE OR REPLACE VIEW attempt_details AS
WITH {{> ../parts/error_name}}, {{> ../parts/key_text}}
SELECT listed.id AS id, listed.start_time AS event_time, listed.debug_id AS debug_id, of_name.description AS name,
    of_shape.description AS shape,
    multiIf(committed, 'committed', error_code != 0, error_name(error_code), 'no commit') AS outcome,
    duration_us / 1e6 AS duration, (duration_us - idle_us) / 1e6 AS waiting, idle_us / 1e6 AS idle,
    reads, serial_reads, read_bytes, mutation_count AS mutations, write_bytes, toString(listed.priority) AS priority,
    listed.datacenter AS datacenter, listed.tenant AS tenant, nullIf(listed.sample_rate, 0) AS sample_rate,
    multiIf(error_code != 1020, '', blamed.id = '', 'pending', blamed.winner_id = '', 'inferred', 'witnessed') AS blame,
    if(blamed.id = '', '', range_text(listed.tenant, blamed.text, blamed.key, blamed.end_key, of_label.directory,
        of_label.directory_length)) AS lost_on,
    blamed.winner_id AS winner_id,
    multiIf(blamed.winner_id = '', '', of_winner_name.tells, of_winner_name.description, of_winner_shape.description) AS winner,
    if(of_name.tells, 'name', 'shape') AS filter
FROM listed_attempts({{> ../parts/window_args}}, ids = {ids:Array(String)}, near = {near:Array(UInt32)}) AS listed
GLOBAL ANY LEFT JOIN (
    SELECT transaction_id AS id, label, key, end_key, text, winner_id, winner_shape, winner_name
    FROM blamed_losers
    WHERE cluster = {cluster:String} AND has({ids:Array(String)}, transaction_id)
        AND period_start >= toDateTime(greatest({since:Int64} - 20, 0)) AND period_start < toDateTime({until:Int64} + 3600)) AS blamed
    ON blamed.id = listed.id
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = blamed.label
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = listed.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = listed.name
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_winner_shape ON of_winner_shape.shape = blamed.winner_shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_winner_name ON of_winner_name.name = blamed.winner_name;

-- Each attempt's requests, and as `idle` the pauses between them of 1 ms and a fiftieth of its duration or more. It has
-- `steps` of them in all. If those are more than `top`, the commit, the failures and the longest are kept.
CREATE OR REPLACE VIEW attempt_steps AS
WITH {{> ../parts/key_text}}, {{> ../parts/error_name}},
    requests AS (
        SELECT id, tenant, duration_us, sequence, toString(type) AS type_name, offset_us, latency_us, size, code, key_label, key,
            end_key, text,
            max(offset_us + latency_us) OVER (
                PARTITION BY id ORDER BY offset_us, sequence ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier_end_us
        FROM listed_attempts({{> ../parts/window_args}}, ids = {ids:Array(String)}, near = {near:Array(UInt32)})
        ARRAY JOIN op_type AS type, arrayEnumerate(op_type) AS sequence, op_offset_us AS offset_us, op_latency_us AS latency_us,
            op_size AS size, op_error AS code, op_label AS key_label, op_key AS key, op_end AS end_key,
            arrayResize(op_text, length(op_type)) AS text)
SELECT id, sequence, from_us / 1e6 AS start, length_us / 1e6 AS latency, operation,
    multiIf(operation IN ('get', 'get_range'), range_text(tenant, text, key, end_key, of_label.directory, of_label.directory_length), '') AS key_text,
    bytes, error_name(error_code) AS error, steps
FROM (
    SELECT id, tenant, sequence, key_label AS label, key, end_key, text, is_pause,
        if(is_pause, 'idle', replaceOne(type_name, 'error_', '')) AS operation,
        toUInt64(if(is_pause, earlier_end_us, offset_us)) AS from_us,
        toInt64(if(is_pause, offset_us - earlier_end_us, latency_us)) AS length_us,
        if(is_pause, 0, size) AS bytes, if(is_pause, 0, code) AS error_code, count() OVER (PARTITION BY id) AS steps
    FROM requests
    ARRAY JOIN if(offset_us >= earlier_end_us + greatest(1000, duration_us / 50), [true, false], [false]) AS is_pause
    ORDER BY operation = 'commit' DESC, error_code != 0 DESC, length_us DESC, sequence
    LIMIT {top:UInt32} BY id) AS kept_steps
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = kept_steps.label
ORDER BY id, start, sequence, NOT is_pause;

-- Each attempt's first `top` writes: its mutations, and then as `write_conflict` the conflict ranges that it added itself.
CREATE OR REPLACE VIEW attempt_mutations AS
WITH {{> ../parts/key_text}}
SELECT id, sequence, type AS mutation_type,
    range_text(tenant, text, key, end_key, of_label.directory, of_label.directory_length) AS key_text, bytes, writes
FROM (
    SELECT id, tenant, sequence, type, key_label AS label, key, end_key, text, bytes, writes
    FROM (
        SELECT *, length(mutation_key) + length(write_begin) AS writes
            FROM listed_attempts({{> ../parts/window_args}}, ids = {ids:Array(String)}, near = {near:Array(UInt32)}))
    ARRAY JOIN range(1, writes + 1) AS sequence, arrayResize(CAST(mutation_type AS Array(String)), writes, 'write_conflict') AS type,
        arrayConcat(mutation_label, write_label) AS key_label, arrayConcat(mutation_key, write_begin) AS key,
        arrayConcat(mutation_end, write_end) AS end_key, arrayResize(mutation_text, writes) AS text,
        arrayResize(mutation_size, writes) AS bytes
    WHERE sequence <= {top:UInt32}) AS kept_writes
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = kept_writes.label
ORDER BY id, sequence;

-- `attempt_details` for the one attempt `id`.
CREATE OR REPLACE VIEW attempt_summary AS
SELECT * EXCEPT id FROM attempt_details({{> ../parts/window_args}}, ids = [{id:String}], near = []);

-- The requests of the one attempt `id`.
CREATE OR REPLACE VIEW attempt_timeline AS
SELECT * EXCEPT (id, steps) FROM attempt_steps({{> ../parts/window_args}}, ids = [{id:String}], near = [], top = 4000000000)
WHERE operation != 'idle'
ORDER BY start, sequence;

-- The mutations of the one attempt `id`.
CREATE OR REPLACE VIEW attempt_writes AS
SELECT * EXCEPT (id, writes) FROM attempt_mutations({{> ../parts/window_args}}, ids = [{id:String}], near = [], top = 4000000000)
WHERE mutation_type != 'write_conflict'
ORDER BY sequence;
