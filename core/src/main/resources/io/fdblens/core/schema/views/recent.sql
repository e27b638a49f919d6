-- The newest raw rows. They reach back as far as those are kept.

-- One row: the `start` of the newest `enough` samples that pass the filters, so that a search reads few raw rows. If there
-- are none, it is the window's end. `kind` is attempt, operation, conflict, or symptom for wide clears. It looks in the
-- buckets of the `resolution` first, and then in those of 10 s, since a wide one can hold millions of attempts.
CREATE OR REPLACE VIEW newest_start AS
WITH {{> ../parts/buckets}}, {{> ../parts/chosen_ids}},
    passing AS (
        SELECT step, bucket, sampled FROM summaries
        WHERE cluster = {cluster:String} AND kind = {kind:String} AND refuse_unknown_filters
            AND chosen_label(label) AND chosen_attempt(shape, name, datacenter, tenant)
            AND multiIf(
                {kind:String} = 'operation', chosen('operation', ['get_version', 'get', 'get_range', 'commit', 'get', 'get_range', 'commit'][code + 1]),
                {kind:String} = 'conflict', chosen('operation', 'commit') AND chosen_key(key, end_key),
                {kind:String} != 'symptom' OR code = 4)),
    -- The newest bucket from which on there are enough, or else the first.
    (counts -> (counts.1)[greatest(arrayCount(total -> total >= {enough:Float64}, arrayCumSum(arrayReverse(counts.2))), 1)]) AS first_needed
-- Some rollups count an event at its own time, so it allows 10 s for the attempt's start.
SELECT toDateTime(if(count() = 0, window_end, greatest(toUInt32(first_needed(sumMap([bucket], [sampled]))) - 10, window_start))) AS start
FROM passing
WHERE step = 10 AND bucket < toDateTime(window_end) AND bucket >= assumeNotNull((
    SELECT if(count() = 0, toDateTime(window_end), first_needed(sumMap([bucket], [sampled]))) FROM passing
        WHERE covers_window(step, bucket)));

-- The `top` newest attempts. The rollups know no debug identifiers, so a search for one covers the whole window.
CREATE OR REPLACE VIEW recent_attempts AS
WITH {{> ../parts/window}}, {{> ../parts/chosen_ids}}, {{> ../parts/error_name}},
    assumeNotNull((SELECT start FROM newest_start({{> ../parts/filtered_args}}, resolution = 0, kind = 'attempt',
        enough = if(wanted['debug_id'][1] = '', {top:UInt32}, 1e18)))) AS first_time
SELECT start_time AS example_time, toString(transaction_id) AS example_id, debug_id, of_shape.description AS shape,
    duration_us / 1e6 AS duration, (duration_us - idle_us) / 1e6 AS waiting, reads, mutation_count AS mutations, write_bytes,
    multiIf(error_code != 0, error_name(error_code), committed, 'committed', 'no commit') AS outcome, datacenter,
    if(newest.name = 0, '', of_name.description) AS name, tenant
FROM (
    SELECT * FROM attempts
    WHERE cluster = {cluster:String} AND start_time >= first_time AND start_time < toDateTime(window_end) AND shape != 0
        AND chosen_label(label) AND chosen_attempt(shape, name, datacenter, tenant) AND chosen_debug_id(debug_id)
    ORDER BY start_time DESC, transaction_id
    LIMIT {top:UInt32}) AS newest
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = newest.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = newest.name
ORDER BY example_time DESC, example_id;

-- The `top` newest operations. A search for a key or a debug identifier covers the newest million. So that few keys are
-- read, it first finds the `top` attempts whose last operation that passes is the newest.
CREATE OR REPLACE VIEW recent_operations AS
WITH {{> ../parts/window}}, {{> ../parts/chosen_ids}}, {{> ../parts/error_name}}, {{> ../parts/key_text}},
    assumeNotNull((SELECT start FROM newest_start({{> ../parts/filtered_args}}, resolution = 0, kind = 'operation',
        enough = if(wanted['key'][1] = '' AND wanted['debug_id'][1] = '', {top:UInt32}, 1e6)))) AS first_time,
    (type -> replaceOne(toString(type), 'error_', '')) AS operation_of
SELECT event_time, operation_of(type) AS operation,
    leftUTF8(first_key_text(text, key, end_key, key = '' AND operation = 'get', of_label.directory, of_label.directory_length), 300) AS key_text,
    latency_us / 1e6 AS latency, size AS bytes, error_name(code) AS error, toString(transaction_id) AS example_id, debug_id,
    start_time AS example_time
FROM (
    SELECT addMicroseconds(start_time, offset_us) AS event_time, start_time, transaction_id, debug_id,
        sequence, type, key_label, key, end_key, text, latency_us, size, code
    FROM (
        SELECT *, op_end, arrayMap((type, id, has_key) -> chosen('operation', operation_of(type)) AND chosen_label(id) AND has_key, op_type, op_label,
            if(wanted['key'][1] = '', arrayMap(type -> true, op_type), arrayMap((first, last) -> chosen_key(first, last), op_key, op_end))) AS op_passes
        FROM attempts
        WHERE cluster = {cluster:String} AND start_time >= first_time AND start_time < toDateTime(window_end)
            AND chosen_attempt(shape, name, datacenter, tenant) AND chosen_debug_id(debug_id) AND has(op_passes, 1)
        ORDER BY addMicroseconds(start_time, arrayMax((offset, passes) -> offset * passes, op_offset_us, op_passes)) DESC, transaction_id
        LIMIT {top:UInt32})
    ARRAY JOIN op_passes AS passes, arrayEnumerate(op_type) AS sequence, op_type AS type, op_label AS key_label, op_key AS key,
        op_end AS end_key, arrayResize(op_text, length(op_type)) AS text, op_offset_us AS offset_us, op_latency_us AS latency_us,
        op_size AS size, op_error AS code
    WHERE passes
    ORDER BY event_time DESC, transaction_id, sequence DESC
    LIMIT {top:UInt32}) AS newest
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = newest.key_label
ORDER BY event_time DESC, example_id, sequence DESC;

-- The `top` newest attempts that lost a conflict, each with the blamed range and the winner.
CREATE OR REPLACE VIEW recent_conflicts AS
WITH {{> ../parts/window}}, {{> ../parts/chosen_ids}}, {{> ../parts/key_text}},
    assumeNotNull((SELECT start FROM newest_start({{> ../parts/filtered_args}}, resolution = 0, kind = 'conflict',
        enough = {top:UInt32}))) AS first_time
SELECT event_time AS example_time, leftUTF8(first_key_text(text, key, end_key, key = '' AND length(end_key) <= 1,
        of_label.directory, of_label.directory_length), 300) AS key_text,
    transaction_id AS example_id, debug_id, of_shape.description AS shape, wasted_us / 1e6 AS duration,
    winner_id, if(winner_id = '', '(not sampled)', of_winner.description) AS winner
FROM (
    SELECT * FROM blamed_losers
    WHERE cluster = {cluster:String} AND period_start >= first_time AND period_start < toDateTime(window_end)
        AND chosen_label(label) AND chosen_attempt(shape, name, datacenter, tenant)
        AND chosen_key(key, end_key) AND chosen_debug_id(debug_id)
    ORDER BY event_time DESC, transaction_id
    LIMIT {top:UInt32}) AS newest
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = newest.label
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = newest.shape
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_winner ON of_winner.shape = newest.winner_shape
ORDER BY example_time DESC, example_id;

-- The newest clears that reach beyond the ids of one pattern, with both bounds.
CREATE OR REPLACE VIEW recent_range_clears AS
WITH {{> ../parts/window}}, {{> ../parts/chosen_ids}}, {{> ../parts/key_text}},
    -- The summaries count failed commits too, and know no keys or debug identifiers.
    assumeNotNull((SELECT start FROM newest_start({{> ../parts/filtered_args}}, resolution = 0, kind = 'symptom',
        enough = if(wanted['key'][1] = '' AND wanted['debug_id'][1] = '', 10 * {top:UInt32}, 1e18)))) AS first_time
SELECT example_time, range_text(tenant, text, key, end_key, of_label.directory, of_label.directory_length) AS key_text,
    of_label.pattern AS pattern, example_id, debug_id
FROM (
    SELECT start_time AS example_time, toString(transaction_id) AS example_id, debug_id, tenant,
        key_label AS label, key, end_key, text
    FROM (
        SELECT * FROM attempts
        WHERE cluster = {cluster:String} AND wide_clears > 0 AND committed AND start_time >= first_time
            AND start_time < toDateTime(window_end)
            AND chosen_label(label) AND chosen_attempt(shape, name, datacenter, tenant) AND chosen_debug_id(debug_id)
            AND arrayExists(key -> startsWith(key, wanted['key'][1]), mutation_key)
        ORDER BY start_time DESC
        LIMIT {top:UInt32})
    ARRAY JOIN mutation_label AS key_label, mutation_key AS key, mutation_end AS end_key,
        arrayResize(mutation_text, length(mutation_key)) AS text
    WHERE end_key != '' AND startsWith(key, wanted['key'][1])
    ORDER BY example_time DESC, key
    LIMIT {top:UInt32}) AS clears
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = clears.label
ORDER BY example_time DESC, key;

-- Every range that the newest losers read or wrote, guilty or not. It reads raw rows, from the start of the rollup
-- bucket that holds the 2,000th newest loser. Where traffic is dense, it stops at the 10,000th.
CREATE OR REPLACE VIEW losers_ranges AS
WITH {{> ../parts/window}}, {{> ../parts/chosen_ids}}, {{> ../parts/key_text}},
    assumeNotNull((SELECT start FROM newest_start({{> ../parts/filtered_args}}, resolution = 0, kind = 'conflict',
        enough = 2000))) AS first_time,
    assumeNotNull((SELECT min(start_time) FROM (
        SELECT start_time FROM attempts
        WHERE cluster = {cluster:String} AND error_code = 1020 AND start_time >= first_time AND start_time < toDateTime(window_end)
            AND chosen_attempt(shape, name, datacenter, tenant) AND chosen_debug_id(debug_id)
        ORDER BY start_time DESC
        -- Under these filters, the newest losers may have no range that passes.
        LIMIT if(any_label_passes AND wanted['key'][1] = '', 10000, 1000000000)))) AS first_start
SELECT range_text(tenant, '', begin_key, end_key, of_label.directory, of_label.directory_length) AS key_text, kind, sampled, estimate
FROM (
    SELECT tenant, begin_key, end_key, kind, max(key_label) AS label, count() AS sampled, sum(1 / nullIf(sample_rate, 0)) AS estimate
    FROM attempt_ranges
    WHERE cluster = {cluster:String} AND error_code = 1020 AND toUInt32(first_start) > 0 AND start_time >= first_start
        AND start_time < toDateTime(window_end)
        AND chosen_label(key_label) AND chosen_attempt(shape, name, datacenter, tenant) AND chosen_key(begin_key, end_key)
        AND chosen_debug_id(debug_id)
    GROUP BY tenant, begin_key, end_key, kind
    ORDER BY sampled DESC, tenant, begin_key, end_key, kind
    LIMIT {top:UInt32}) AS top_ranges
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = top_ranges.label
ORDER BY sampled DESC, tenant, begin_key, end_key, kind;
