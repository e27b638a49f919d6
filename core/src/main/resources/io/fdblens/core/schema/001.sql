-- Schema 1, as it was released. Never edit it: a later migration changes what it creates, and the
-- files in views/ replace its views.

CREATE TABLE IF NOT EXISTS attempts (
    cluster LowCardinality(String),
    batch UInt64 CODEC(ZSTD),
    day Date CODEC(ZSTD),
    expires DateTime CODEC(ZSTD),
    details_expire DateTime CODEC(ZSTD),
    manifest String CODEC(ZSTD),
    transaction_id FixedString(16) CODEC(ZSTD),
    debug_id String CODEC(ZSTD),
    datacenter LowCardinality(String) CODEC(ZSTD),
    tenant String CODEC(ZSTD),
    sample_rate Float64 COMMENT '0 if unknown' CODEC(ZSTD),
    start_time DateTime64(6, 'UTC') CODEC(Delta, ZSTD),
    clock_corrected Bool CODEC(ZSTD),
    read_version Int64 COMMENT '0 if unknown' CODEC(Delta, ZSTD),
    commit_distance Int64 COMMENT 'Commit version less read version' CODEC(T64, ZSTD),
    priority Enum8('default' = 0, 'batch' = 1, 'immediate' = 2) CODEC(ZSTD),
    shape UInt16 CODEC(ZSTD),
    label UInt16 COMMENT 'What it wrote most, or else read most' CODEC(ZSTD),
    committed Bool CODEC(ZSTD),
    error_code UInt16 CODEC(ZSTD),
    commit_offset_us UInt32 ALIAS arrayLast((o, t) -> t IN ('commit', 'error_commit'), op_offset_us, op_type),
    duration_us UInt32 CODEC(T64, ZSTD),
    idle_us UInt32 COMMENT 'The part of the duration with no request under way' CODEC(T64, ZSTD),
    reads UInt32 CODEC(T64, ZSTD),
    serial_reads UInt32 COMMENT 'The longest chain of reads, each after the last' CODEC(T64, ZSTD),
    directory_reads UInt32 CODEC(T64, ZSTD),
    read_bytes UInt64 ALIAS arraySum((s, t) -> if(t IN ('get', 'get_range'), s, 0), op_size, op_type),
    mutation_count UInt32 CODEC(T64, ZSTD),
    write_bytes UInt32 CODEC(ZSTD),
    wide_clears UInt32 CODEC(T64, ZSTD),
    op_type Array(Enum8('get_version' = 0, 'get' = 1, 'get_range' = 2, 'commit' = 3,
      'error_get' = 4, 'error_get_range' = 5, 'error_commit' = 6)
) CODEC(ZSTD),
    op_offset_us Array(UInt32) CODEC(T64, ZSTD),
    op_latency_us Array(UInt32) CODEC(T64, ZSTD),
    op_size Array(UInt32) CODEC(ZSTD),
    op_error Array(UInt16) CODEC(ZSTD),
    op_label Array(UInt16) CODEC(ZSTD),
    op_key Array(String) CODEC(ZSTD),
    op_end_shared Array(UInt8) COMMENT 'Bytes that the end key shares with the key' CODEC(ZSTD),
    op_end_rest Array(String) CODEC(ZSTD),
    op_end Array(String) ALIAS arrayMap((k, n, rest) -> concat(substring(k, 1, n), rest), op_key, op_end_shared, op_end_rest),
    op_is_range Array(Bool) COMMENT 'It stands for a read conflict range too' CODEC(ZSTD) TTL details_expire,
    mutation_type Array(Enum8('set' = 0, 'clear' = 1, 'add' = 2, 'and' = 6, 'or' = 7, 'xor' = 8, 'append_if_fits' = 9,
      'max' = 12, 'min' = 13, 'set_versionstamped_key' = 14, 'set_versionstamped_value' = 15,
      'byte_min' = 16, 'byte_max' = 17, 'compare_and_clear' = 20, 'other' = 63)
) CODEC(ZSTD) TTL details_expire,
    mutation_label Array(UInt16) CODEC(ZSTD) TTL details_expire,
    mutation_key Array(String) CODEC(ZSTD) TTL details_expire,
    mutation_end Array(String) CODEC(ZSTD) TTL details_expire,
    mutation_size Array(UInt32) CODEC(ZSTD) TTL details_expire,
    mutation_value Array(String) CODEC(ZSTD) TTL details_expire,
    mutation_is_range Array(Bool) COMMENT 'It stands for a write conflict range too' CODEC(ZSTD) TTL details_expire,
    other_read_label Array(UInt16) COMMENT 'Read conflict ranges that repeat no operation' CODEC(ZSTD) TTL details_expire,
    other_read_begin Array(String) CODEC(ZSTD) TTL details_expire,
    other_read_end Array(String) CODEC(ZSTD) TTL details_expire,
    read_label Array(UInt16) ALIAS arrayConcat(
        arrayFilter((v, is_range) -> is_range, op_label, arrayResize(op_is_range, length(op_label))), other_read_label),
    read_begin Array(String) ALIAS arrayConcat(
        arrayFilter((v, is_range) -> is_range, op_key, arrayResize(op_is_range, length(op_key))), other_read_begin),
    read_end Array(String) ALIAS arrayConcat(
        arrayFilter((v, is_range) -> is_range, op_end, arrayResize(op_is_range, length(op_key))), other_read_end),
    write_label Array(UInt16) COMMENT 'Write conflict ranges that repeat no mutation' CODEC(ZSTD) TTL details_expire,
    write_begin Array(String) CODEC(ZSTD) TTL details_expire,
    write_end Array(String) CODEC(ZSTD) TTL details_expire,
    INDEX by_time start_time TYPE minmax GRANULARITY 1,
    INDEX by_version read_version TYPE minmax GRANULARITY 1
) ENGINE = MergeTree
PARTITION BY day
ORDER BY (cluster, batch, start_time)
TTL expires
SETTINGS merge_selector_base = 12, max_bytes_to_merge_at_max_space_in_pool = 2000000000,
    string_serialization_version = 'single_stream',
    non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS blames (
    cluster LowCardinality(String),
    batch UInt64 COMMENT 'Every loser up to this batch is in the table' CODEC(ZSTD),
    day Date CODEC(ZSTD),
    expires DateTime CODEC(ZSTD),
    event_time DateTime64(6, 'UTC') CODEC(Delta, ZSTD),
    transaction_id FixedString(16) CODEC(ZSTD),
    debug_id String CODEC(ZSTD),
    datacenter LowCardinality(String) CODEC(ZSTD),
    tenant String CODEC(ZSTD),
    sample_rate Float64 CODEC(ZSTD),
    shape UInt16 CODEC(ZSTD),
    wasted_us UInt32 CODEC(T64, ZSTD),
    label UInt16 CODEC(ZSTD),
    begin_key String CODEC(ZSTD),
    end_key String CODEC(ZSTD),
    winner_id String CODEC(ZSTD),
    winner_shape UInt16 COMMENT '0 if no winner was sampled' CODEC(ZSTD),
    INDEX by_batch batch TYPE minmax GRANULARITY 1
) ENGINE = MergeTree
PARTITION BY day
ORDER BY (cluster, event_time)
TTL expires
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS names (
    cluster LowCardinality(String),
    kind Enum8('pattern' = 1, 'label' = 2, 'shape' = 3),
    id UInt16,
    batch UInt64,
    name String CODEC(ZSTD),
    prefix String CODEC(ZSTD),
    directory String CODEC(ZSTD),
    directory_length UInt16,
    definition String CODEC(ZSTD)
) ENGINE = ReplacingMergeTree(batch)
ORDER BY (cluster, kind, id)
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS operation_rollup (
    cluster LowCardinality(String),
step UInt16 COMMENT 'Seconds. Each step holds everything, so read one' CODEC(ZSTD),
bucket DateTime('UTC') CODEC(Delta, ZSTD),
label UInt16 CODEC(ZSTD),
datacenter LowCardinality(String) CODEC(ZSTD),
sample_rate Float64 CODEC(ZSTD),
month UInt32 CODEC(ZSTD),
batch SimpleAggregateFunction(max, UInt64) CODEC(ZSTD),
expires SimpleAggregateFunction(max, DateTime) CODEC(ZSTD),
sampled SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
INDEX by_batch batch TYPE minmax GRANULARITY 1,
    op_type Enum8('get_version' = 0, 'get' = 1, 'get_range' = 2, 'commit' = 3,
      'error_get' = 4, 'error_get_range' = 5, 'error_commit' = 6)
 CODEC(ZSTD),
    error_code UInt16 CODEC(ZSTD),
    bytes SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    latency_us SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    max_latency_us SimpleAggregateFunction(max, UInt32) CODEC(T64, ZSTD),
    histogram SimpleAggregateFunction(sumMap, Tuple(Array(UInt16), Array(UInt64))) CODEC(ZSTD)
) ENGINE = AggregatingMergeTree
PARTITION BY month
PRIMARY KEY (cluster, step, bucket)
TTL toDateTime(expires)
ORDER BY (cluster, step, bucket, label, op_type, error_code, datacenter, sample_rate)
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS mutation_rollup (
    cluster LowCardinality(String),
step UInt16 COMMENT 'Seconds. Each step holds everything, so read one' CODEC(ZSTD),
bucket DateTime('UTC') CODEC(Delta, ZSTD),
label UInt16 CODEC(ZSTD),
datacenter LowCardinality(String) CODEC(ZSTD),
sample_rate Float64 CODEC(ZSTD),
month UInt32 CODEC(ZSTD),
batch SimpleAggregateFunction(max, UInt64) CODEC(ZSTD),
expires SimpleAggregateFunction(max, DateTime) CODEC(ZSTD),
sampled SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
INDEX by_batch batch TYPE minmax GRANULARITY 1,
    mutation_type Enum8('set' = 0, 'clear' = 1, 'add' = 2, 'and' = 6, 'or' = 7, 'xor' = 8, 'append_if_fits' = 9,
      'max' = 12, 'min' = 13, 'set_versionstamped_key' = 14, 'set_versionstamped_value' = 15,
      'byte_min' = 16, 'byte_max' = 17, 'compare_and_clear' = 20, 'other' = 63)
 CODEC(ZSTD),
    bytes SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD)
) ENGINE = AggregatingMergeTree
PARTITION BY month
PRIMARY KEY (cluster, step, bucket)
TTL toDateTime(expires)
ORDER BY (cluster, step, bucket, label, mutation_type, datacenter, sample_rate)
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS shape_rollup (
    cluster LowCardinality(String),
step UInt16 COMMENT 'Seconds. Each step holds everything, so read one' CODEC(ZSTD),
bucket DateTime('UTC') CODEC(Delta, ZSTD),
label UInt16 CODEC(ZSTD),
datacenter LowCardinality(String) CODEC(ZSTD),
sample_rate Float64 CODEC(ZSTD),
month UInt32 CODEC(ZSTD),
batch SimpleAggregateFunction(max, UInt64) CODEC(ZSTD),
expires SimpleAggregateFunction(max, DateTime) CODEC(ZSTD),
sampled SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
INDEX by_batch batch TYPE minmax GRANULARITY 1,
    shape UInt16 CODEC(ZSTD),
    committed Bool CODEC(ZSTD),
    error_code UInt16 CODEC(ZSTD),
    duration_us SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    waiting_us SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    histogram SimpleAggregateFunction(sumMap, Tuple(Array(UInt16), Array(UInt64))) COMMENT 'Of durations' CODEC(ZSTD),
    reads SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    serial_reads SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    read_bytes SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    mutation_count SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    write_bytes SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    large SimpleAggregateFunction(sum, UInt64) COMMENT 'Attempts that wrote 1 MB or more' CODEC(ZSTD),
    long SimpleAggregateFunction(sum, UInt64) COMMENT 'Attempts of 2.5 s or more' CODEC(ZSTD),
    serial SimpleAggregateFunction(sum, UInt64) COMMENT 'Attempts with 20 or more reads in series' CODEC(ZSTD),
    wide_clearing SimpleAggregateFunction(sum, UInt64) COMMENT 'Attempts with a wide clear' CODEC(ZSTD),
    directory_reading SimpleAggregateFunction(sum, UInt64) COMMENT 'Attempts that read directory metadata' CODEC(ZSTD),
    slowest SimpleAggregateFunction(max, Tuple(UInt32, FixedString(16), DateTime('UTC'))) CODEC(ZSTD),
    largest SimpleAggregateFunction(max, Tuple(UInt32, FixedString(16), DateTime('UTC'))) CODEC(ZSTD),
    most_serial SimpleAggregateFunction(max, Tuple(UInt32, FixedString(16), DateTime('UTC'))) CODEC(ZSTD),
    most_wide SimpleAggregateFunction(max, Tuple(UInt32, FixedString(16), DateTime('UTC'))) CODEC(ZSTD)
) ENGINE = AggregatingMergeTree
PARTITION BY month
PRIMARY KEY (cluster, step, bucket)
TTL toDateTime(expires)
ORDER BY (cluster, step, bucket, shape, label, committed, error_code, datacenter, sample_rate)
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS conflict_rollup (
    cluster LowCardinality(String),
step UInt16 COMMENT 'Seconds. Each step holds everything, so read one' CODEC(ZSTD),
bucket DateTime('UTC') CODEC(Delta, ZSTD),
label UInt16 CODEC(ZSTD),
datacenter LowCardinality(String) CODEC(ZSTD),
sample_rate Float64 CODEC(ZSTD),
month UInt32 CODEC(ZSTD),
batch SimpleAggregateFunction(max, UInt64) CODEC(ZSTD),
expires SimpleAggregateFunction(max, DateTime) CODEC(ZSTD),
sampled SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
INDEX by_batch batch TYPE minmax GRANULARITY 1,
    tenant String CODEC(ZSTD),
    begin_key String CODEC(ZSTD),
    end_key String CODEC(ZSTD),
    shape UInt16 CODEC(ZSTD),
    winner_shape UInt16 CODEC(ZSTD),
    wasted_us SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    costliest SimpleAggregateFunction(max, Tuple(UInt32, FixedString(16), DateTime('UTC'))) CODEC(ZSTD)
) ENGINE = AggregatingMergeTree
PARTITION BY month
PRIMARY KEY (cluster, step, bucket)
TTL toDateTime(expires)
ORDER BY (cluster, step, bucket, label, tenant, begin_key, end_key, shape, winner_shape, datacenter, sample_rate)
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS key_rollup (
    cluster LowCardinality(String),
    kind Enum8('read' = 1, 'scan' = 2, 'write' = 3) CODEC(ZSTD),
    pooled Bool CODEC(ZSTD),
    bucket DateTime('UTC') CODEC(Delta, ZSTD),
    month UInt32 CODEC(ZSTD),
    batch UInt64 COMMENT 'Every batch up to this one is in the table' CODEC(ZSTD),
    expires DateTime CODEC(ZSTD),
    details_expire DateTime COMMENT 'When the raw rows behind it begin to expire' CODEC(ZSTD),
    label UInt16 CODEC(ZSTD),
    datacenter LowCardinality(String) CODEC(ZSTD),
    tenant String CODEC(ZSTD),
    sample_rate Float64 CODEC(ZSTD),
    key String CODEC(ZSTD),
    end_key String CODEC(ZSTD),
    first_key String CODEC(ZSTD),
    last_key String CODEC(ZSTD),
    keys UInt32 CODEC(T64, ZSTD),
    sampled UInt64 CODEC(T64, ZSTD),
    atomics UInt64 CODEC(T64, ZSTD),
    bytes UInt64 CODEC(T64, ZSTD),
    latency_us UInt64 CODEC(T64, ZSTD),
    example_id FixedString(16) CODEC(ZSTD),
    INDEX by_batch batch TYPE minmax GRANULARITY 1
) ENGINE = MergeTree
PARTITION BY month
ORDER BY (cluster, kind, pooled, bucket)
TTL expires
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS checkpoints (
    cluster LowCardinality(String),
    batch UInt64,
    manifest String
) ENGINE = ReplacingMergeTree(batch)
ORDER BY cluster
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS history_gaps (
    cluster LowCardinality(String),
    batch UInt64,
    expires DateTime,
    recorded_at DateTime('UTC'),
    from_time DateTime64(3, 'UTC'),
    to_time DateTime64(3, 'UTC'),
    reason LowCardinality(String) COMMENT 'trimmed, incomplete, undecodable or replaced',
    estimated_records UInt64 COMMENT '0 if there is nothing to estimate from',
    counted Bool COMMENT 'The number of records is exact',
    from_version Int64,
    to_version Int64,
    detail String
) ENGINE = MergeTree
ORDER BY (cluster, from_time)
TTL expires
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS profiling_settings (
    cluster LowCardinality(String),
    batch UInt64,
    event_time DateTime64(3, 'UTC'),
    version Int64,
    sample_rate Nullable(Float64) COMMENT '0 if off, NULL if unknown',
    size_limit Nullable(Int64) COMMENT '-1 if there is none, NULL if unknown'
) ENGINE = MergeTree
ORDER BY (cluster, event_time)
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '';

CREATE TABLE IF NOT EXISTS heartbeats (
    cluster LowCardinality(String),
    event_time DateTime64(3, 'UTC') DEFAULT now64(3) CODEC(Delta, ZSTD),
    instance LowCardinality(String),
    config_hash LowCardinality(String),
    state LowCardinality(String) COMMENT 'STARTING, RUNNING, FAILING, STANDBY or STOPPED',
    reason LowCardinality(String),
    message String CODEC(ZSTD),
    live Bool COMMENT 'It reads a cluster, not a capture',
    database_id LowCardinality(String),
    batch UInt64 CODEC(Delta, ZSTD),
    through_version Int64 COMMENT 'Everything flushed up to here is stored' CODEC(Delta, ZSTD),
    lag_seconds Float64 CODEC(ZSTD),
    headroom_seconds Nullable(Float64) COMMENT 'Until unread records may be trimmed' CODEC(ZSTD),
    sample_rate Nullable(Float64) CODEC(ZSTD),
    size_limit Nullable(Int64) CODEC(ZSTD),
    buffer_bytes Int64 CODEC(Delta, ZSTD),
    records UInt64 COMMENT 'Stored by this process' CODEC(Delta, ZSTD),
    undecodable UInt64 COMMENT 'Met by this process' CODEC(Delta, ZSTD)
) ENGINE = MergeTree
PARTITION BY toYYYYMM(event_time)
ORDER BY (cluster, event_time)
TTL toDateTime(event_time) + INTERVAL 90 DAY;

CREATE VIEW IF NOT EXISTS labels AS
SELECT cluster, id AS label, argMax(prefix, batch) AS key_prefix, argMax(name, batch) AS key_pattern,
    argMax(directory, batch) AS directory, argMax(directory_length, batch) AS directory_length
FROM names WHERE kind = 'label' GROUP BY cluster, id;

CREATE VIEW IF NOT EXISTS shapes AS
SELECT cluster, id AS shape, argMax(name, batch) AS description
FROM names WHERE kind = 'shape' GROUP BY cluster, id;

CREATE VIEW IF NOT EXISTS operations AS
WITH -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable
SELECT a.cluster AS cluster, toString(a.transaction_id) AS transaction_id, a.debug_id AS debug_id,
a.datacenter AS datacenter, a.tenant AS tenant, nullIf(a.sample_rate, 0) AS sample_rate,
a.start_time AS attempt_time,
    addMicroseconds(a.start_time, offset_us) AS event_time,
    sequence, toString(type) AS op_type, l.key_prefix AS key_prefix, l.key_pattern AS key_pattern,
    key, end_key, readable(key, l.directory, l.directory_length) AS key_text,
    latency_us / 1e6 AS latency, size, error AS error_code
FROM attempts AS a
ARRAY JOIN a.op_type AS type, arrayEnumerate(a.op_type) AS sequence, op_offset_us AS offset_us,
    op_latency_us AS latency_us, op_size AS size, op_error AS error, op_label AS key_label,
    op_key AS key, op_end AS end_key
GLOBAL ANY LEFT JOIN labels AS l ON l.cluster = a.cluster AND l.label =
 key_label;

CREATE VIEW IF NOT EXISTS mutations AS
WITH -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable
SELECT a.cluster AS cluster, toString(a.transaction_id) AS transaction_id, a.debug_id AS debug_id,
a.datacenter AS datacenter, a.tenant AS tenant, nullIf(a.sample_rate, 0) AS sample_rate,
a.start_time AS attempt_time,
    addMicroseconds(a.start_time, a.commit_offset_us) AS event_time,
    sequence, toString(type) AS mutation_type, l.key_prefix AS key_prefix, l.key_pattern AS key_pattern,
    key, if(type = 'clear' AND end = '', concat(key, '\0'), end) AS end_key,
    readable(key, l.directory, l.directory_length) AS key_text,
    value_size, value, a.committed AS committed
FROM attempts AS a
ARRAY JOIN a.mutation_type AS type, arrayEnumerate(a.mutation_type) AS sequence,
    mutation_label AS key_label, mutation_key AS key, mutation_end AS end,
    mutation_size AS value_size, mutation_value AS value
GLOBAL ANY LEFT JOIN labels AS l ON l.cluster = a.cluster AND l.label =
 key_label;

CREATE VIEW IF NOT EXISTS conflict_ranges AS
WITH -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
    (values -> arrayFilter((v, is_range) -> is_range, values, mutation_is_range)) AS implied
SELECT a.cluster AS cluster, toString(a.transaction_id) AS transaction_id, a.debug_id AS debug_id,
a.datacenter AS datacenter, a.tenant AS tenant, nullIf(a.sample_rate, 0) AS sample_rate,
a.start_time AS attempt_time,
    addMicroseconds(a.start_time, a.commit_offset_us) AS event_time,
    if(is_read, 'read', 'write') AS kind, l.key_prefix AS key_prefix, l.key_pattern AS key_pattern,
    begin_key, if(end = '', concat(begin_key, '\0'), end) AS end_key,
    readable(begin_key, l.directory, l.directory_length) AS key_text,
    a.committed AS committed, a.error_code AS error_code
FROM attempts AS a
ARRAY JOIN
    arrayResize(arrayWithConstant(length(read_label), true),
        length(read_label) + length(write_label) + arraySum(mutation_is_range)) AS is_read,
    arrayConcat(read_label, implied(mutation_label), write_label) AS key_label,
    arrayConcat(read_begin, implied(mutation_key), write_begin) AS begin_key,
    arrayConcat(read_end, implied(mutation_end), write_end) AS end
GLOBAL ANY LEFT JOIN labels AS l ON l.cluster = a.cluster AND l.label =
 key_label;

CREATE VIEW IF NOT EXISTS transactions AS
SELECT a.cluster AS cluster, toString(a.transaction_id) AS transaction_id, a.debug_id AS debug_id,
a.datacenter AS datacenter, a.tenant AS tenant, nullIf(a.sample_rate, 0) AS sample_rate,
a.start_time AS attempt_time, a.start_time AS event_time,
    s.description AS shape, l.key_prefix AS key_prefix, l.key_pattern AS key_pattern,
    duration_us / 1e6 AS duration, (duration_us - idle_us) / 1e6 AS waiting,
    reads, serial_reads, read_bytes, mutation_count AS mutations, write_bytes, wide_clears,
    multiIf(committed, 'committed', error_code = 1020, 'conflict', error_code != 0, 'error', 'no commit') AS outcome,
    error_code, toString(a.priority) AS priority, nullIf(a.read_version, 0) AS read_version,
    if(commit_distance = 0, NULL, a.read_version + commit_distance) AS commit_version, clock_corrected
FROM attempts AS a
GLOBAL ANY LEFT JOIN labels AS l ON l.cluster = a.cluster AND l.label =
 a.label
GLOBAL ANY LEFT JOIN shapes AS s ON s.cluster = a.cluster AND s.shape = a.shape
WHERE a.shape != 0;

CREATE VIEW IF NOT EXISTS conflicts AS
WITH -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable
SELECT a.cluster AS cluster, event_time, toString(a.transaction_id) AS transaction_id, debug_id,
    datacenter, tenant, nullIf(a.sample_rate, 0) AS sample_rate,
    l.key_prefix AS key_prefix, l.key_pattern AS key_pattern, begin_key, end_key,
    readable(begin_key, l.directory, l.directory_length) AS key_text,
    s.description AS shape, wasted_us / 1e6 AS wasted,
    winner_id, w.description AS winner_shape, toBool(winner_id = '') AS inferred
FROM blames AS a
GLOBAL ANY LEFT JOIN labels AS l ON l.cluster = a.cluster AND l.label =
 a.label
GLOBAL ANY LEFT JOIN shapes AS s ON s.cluster = a.cluster AND s.shape = a.shape
GLOBAL ANY LEFT JOIN shapes AS w ON w.cluster = a.cluster AND w.shape = a.winner_shape;

CREATE VIEW IF NOT EXISTS key_accesses AS
SELECT cluster, batch, details_expire, start_time, transaction_id, datacenter, tenant, sample_rate,
    CAST(if(type IN ('get', 'error_get'), 1, 2) AS Enum8('read' = 1, 'scan' = 2, 'write' = 3)) AS kind,
    key_label AS label, key, end_key, toUInt8(0) AS atomic, size AS bytes, latency_us
FROM attempts
ARRAY JOIN op_type AS type, op_label AS key_label, op_key AS key, op_end AS end_key, op_size AS size,
    op_latency_us AS latency_us
WHERE type IN ('get', 'error_get', 'get_range', 'error_get_range')
UNION ALL
SELECT cluster, batch, details_expire, start_time, transaction_id, datacenter, tenant, sample_rate,
    CAST(3 AS Enum8('read' = 1, 'scan' = 2, 'write' = 3)), key_label, key, end_key,
    type NOT IN ('set', 'clear', 'set_versionstamped_key', 'set_versionstamped_value'),
    toUInt32(size + length(key) + length(end_key)), toUInt32(0)
FROM attempts
ARRAY JOIN mutation_type AS type, mutation_label AS key_label, mutation_key AS key,
    mutation_end AS end_key, mutation_size AS size
WHERE committed;

CREATE VIEW IF NOT EXISTS operation_buckets AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end, {resolution:UInt32} AS resolution
SELECT *, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight FROM operation_rollup WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)));

CREATE VIEW IF NOT EXISTS shape_buckets AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end, {resolution:UInt32} AS resolution
SELECT *, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight FROM shape_rollup WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)));

CREATE VIEW IF NOT EXISTS conflict_buckets AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end, {resolution:UInt32} AS resolution
SELECT *, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight FROM conflict_rollup WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)));

CREATE VIEW IF NOT EXISTS key_buckets AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
    assumeNotNull((SELECT max(batch) FROM key_rollup WHERE cluster = {cluster:String})) AS sealed,
    assumeNotNull((SELECT countIf(details_expire <= now()) = 0 FROM key_rollup
        WHERE cluster = {cluster:String} AND bucket >= toDateTime(intDiv({since:UInt32}, 300) * 300)
            AND bucket < toDateTime({until:UInt32}))) AS raw_is_whole,
    toDateTime(intDiv(window_start + if(raw_is_whole, 299, 0), 300) * 300) AS rollup_start,
    if(raw_is_whole AND window_end <= window_start + 910, rollup_start,
        toDateTime(intDiv(window_end + if(raw_is_whole, 0, 299), 300) * 300)) AS rollup_end
SELECT bucket, kind, pooled, label, datacenter, tenant, sample_rate, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, key, end_key,
    first_key, last_key, keys, sampled, atomics, bytes, latency_us, example_id, toUInt16(300) AS width
FROM key_rollup
WHERE cluster = {cluster:String} AND batch <= sealed AND bucket >= rollup_start AND bucket < rollup_end
UNION ALL
SELECT toDateTime(intDiv(toUInt32(start_time), 10) * 10, 'UTC'), kind, false, label, datacenter, tenant,
    sample_rate, if(sample_rate > 0, 1 / sample_rate, 0), key, end_key, key, key, toUInt32(1), toUInt64(1), toUInt64(atomic),
    toUInt64(bytes), toUInt64(latency_us), transaction_id, toUInt16(10)
FROM key_accesses
WHERE cluster = {cluster:String} AND start_time >= toDateTime(window_start) AND start_time < toDateTime(window_end)
    AND (batch > sealed OR start_time < rollup_start OR start_time >= rollup_end);

CREATE VIEW IF NOT EXISTS label_names AS
SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0);

CREATE VIEW IF NOT EXISTS shape_names AS
SELECT shape, description FROM shapes WHERE cluster = {cluster:String};

CREATE VIEW IF NOT EXISTS datacenters AS
WITH (name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind
SELECT DISTINCT named(toString(b.datacenter)) AS datacenter
FROM shape_buckets(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, resolution = 0) AS b
ORDER BY datacenter;

CREATE VIEW IF NOT EXISTS load_by AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, trend_step AS resolution, (at -> intDiv(toUInt32(at), trend_step) - intDiv(window_start, trend_step)) AS trend_slot,
(sums -> arrayMap((sum, i) -> sum / seconds_in(step_of(window_start + (i - 1) * trend_step, trend_step), trend_step),
    sums, arrayEnumerate(sums))) AS trend_rates,
(rates -> arrayStringConcat(arrayMap(
    r -> ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][toUInt8(ceil(7 * (r / greatest(arrayMax(rates), 1e-300)))) + 1],
    rates))) AS bars,
(sums -> bars(trend_rates(arraySlice(sums, 1, trend_slot(window_end - 1) + 1)))) AS trend_of,
    histogram.1 AS bins,
histogram.2 * toUInt64(round(16 * w)) AS bin_weights,
((bin, longest_us) -> least(if(bin = 0, 0, exp2((bin - 0.5) / 8)), longest_us) / 1e6) AS bin_seconds, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind
SELECT * EXCEPT quantile_bins FROM (
    SELECT multiIf(CAST({dimension:String} AS Enum8('prefix', 'pattern', 'operation', 'all')) = 'all', 'all',
    {dimension:String} = 'prefix', l.prefix, {dimension:String} = 'pattern', l.pattern, operation_of(toString(b.op_type)))
 AS name,
        if(unrated = sampled, NULL, sum(b.estimated_us) / 1e6 / seconds) AS load,
        sum(b.weighted_us) / greatest(sum(sum(b.weighted_us)) OVER (), 1) AS load_share,
        trend_of(sumForEach(b.slots)) AS trend,
        sum(b.sampled) AS sampled, sum(b.unrated) AS unrated,
if(unrated = sampled, NULL, sum(b.estimated)) AS estimate, estimate / seconds AS rate,
sum(b.weighted) / sum(sum(b.weighted)) OVER () AS count_share,
        sum(b.weighted_us) / nullIf(sum(b.succeeded), 0) / 1e6 AS mean,
        quantilesExactWeightedArrayMerge(0.5, 0.95, 0.99)(b.latencies) AS quantile_bins,
        bin_seconds(quantile_bins[1], max(b.longest_us)) AS p50,
        bin_seconds(quantile_bins[2], max(b.longest_us)) AS p95,
        bin_seconds(quantile_bins[3], max(b.longest_us)) AS p99,
        max(b.longest_us) / 1e6 AS longest,
        sum(b.errors) AS sampled_errors, sum(b.weighted_errors) / sum(b.weighted) AS error_share,
        if(unrated = sampled, NULL, sum(b.estimated_bytes) / seconds) AS byte_rate
    FROM (
        SELECT label, op_type, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted,
            sum(latency_us * weight) AS estimated_us, sum(latency_us * w) AS weighted_us,
            sumResample(0, 25, 1)(latency_us * w, trend_slot(bucket)) AS slots,
            quantilesExactWeightedArrayState(0.5, 0.95, 0.99)(bins, bin_weights * (error_code = 0)) AS latencies,
            sumIf(n * w, error_code = 0) AS succeeded,
            max(max_latency_us) AS longest_us, sum(bytes * weight) AS estimated_bytes,
            sumIf(n, error_code != 0) AS errors, sumIf(n * w, error_code != 0) AS weighted_errors
        FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM operation_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND chosen('operation', operation_of(toString(op_type))))
        GROUP BY label, op_type) AS b
    GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
    GROUP BY name)
ORDER BY load_share DESC, name;

CREATE VIEW IF NOT EXISTS load_by_shape AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, trend_step AS resolution,
    (at -> intDiv(toUInt32(at), trend_step) - intDiv(window_start, trend_step)) AS trend_slot,
(sums -> arrayMap((sum, i) -> sum / seconds_in(step_of(window_start + (i - 1) * trend_step, trend_step), trend_step),
    sums, arrayEnumerate(sums))) AS trend_rates,
(rates -> arrayStringConcat(arrayMap(
    r -> ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][toUInt8(ceil(7 * (r / greatest(arrayMax(rates), 1e-300)))) + 1],
    rates))) AS bars,
(sums -> bars(trend_rates(arraySlice(sums, 1, trend_slot(window_end - 1) + 1)))) AS trend_of, histogram.1 AS bins,
histogram.2 * toUInt64(round(16 * w)) AS bin_weights,
((bin, longest_us) -> least(if(bin = 0, 0, exp2((bin - 0.5) / 8)), longest_us) / 1e6) AS bin_seconds
SELECT * EXCEPT (quantile_bins, worst), toString(worst.2) AS example_id, worst.3 AS example_time FROM (
    SELECT s.description AS shape,
        if(unrated = sampled, NULL, sum(b.estimated_us) / 1e6 / seconds) AS load,
        sum(b.weighted_us) / greatest(sum(sum(b.weighted_us)) OVER (), 1) AS load_share,
        trend_of(sumForEach(b.slots)) AS trend,
        sum(b.sampled) AS sampled, sum(b.unrated) AS unrated,
if(unrated = sampled, NULL, sum(b.estimated)) AS estimate, estimate / seconds AS rate,
sum(b.weighted) / sum(sum(b.weighted)) OVER () AS count_share, 1.96 * sqrt(sum(b.variance)) / estimate AS margin,
        sum(b.weighted_duration_us) / sum(b.weighted) / 1e6 AS mean,
        quantilesExactWeightedArrayMerge(0.5, 0.95, 0.99)(b.durations) AS quantile_bins,
        max(b.slowest_one) AS worst,
        bin_seconds(quantile_bins[1], worst.1) AS p50, bin_seconds(quantile_bins[2], worst.1) AS p95,
        bin_seconds(quantile_bins[3], worst.1) AS p99, worst.1 / 1e6 AS longest,
        sum(b.conflicts) / sum(b.weighted) AS conflict_share,
        sum(b.weighted_reads) / sum(b.weighted) AS mean_reads,
        sum(b.weighted_mutations) / sum(b.weighted) AS mean_mutations,
        sum(b.weighted_bytes) / sum(b.weighted) AS mean_write_bytes
    FROM (
        SELECT shape, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted, sum(n * w * (w - 1)) AS variance,
            sum(waiting_us * weight) AS estimated_us, sum(waiting_us * w) AS weighted_us,
            sumResample(0, 25, 1)(waiting_us * w, trend_slot(bucket)) AS slots,
            quantilesExactWeightedArrayState(0.5, 0.95, 0.99)(bins, bin_weights) AS durations,
            sum(duration_us * w) AS weighted_duration_us, max(slowest) AS slowest_one,
            sumIf(n * w, error_code = 1020) AS conflicts, sum(reads * w) AS weighted_reads,
            sum(mutation_count * w) AS weighted_mutations, sum(write_bytes * w) AS weighted_bytes
        FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
        GROUP BY shape) AS b
    GLOBAL ANY LEFT JOIN (SELECT shape, description FROM shapes WHERE cluster = {cluster:String}
) AS s ON s.shape = b.shape
    GROUP BY s.description)
ORDER BY load_share DESC, shape;

CREATE VIEW IF NOT EXISTS load_series AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, chart_step AS resolution
SELECT time, if(place <= 7, own_name, '(the rest)') AS name,
    if(sum(operations) = 0, NULL, sum(estimated_us) / 1e6 / seconds_in(time, chart_step)) AS load,
    nullIf(sum(operations), 0) / seconds_in(time, chart_step) AS rate, sum(samples) AS sampled
FROM (
    SELECT *, dense_rank() OVER (ORDER BY whole_us DESC, own_name) AS place FROM (
        SELECT time, multiIf(CAST({dimension:String} AS Enum8('prefix', 'pattern', 'operation', 'all')) = 'all', 'all',
    {dimension:String} = 'prefix', l.prefix, {dimension:String} = 'pattern', l.pattern, operation_of(toString(b.op_type)))
 AS own_name, sum(b.us) AS estimated_us, sum(b.estimated) AS operations,
            sum(b.sampled) AS samples, sum(sum(b.weighted_us)) OVER (PARTITION BY own_name) AS whole_us
        FROM (
            SELECT step_of(bucket, chart_step) AS time, label, op_type, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted,
                sum(latency_us * weight) AS us, sum(latency_us * w) AS weighted_us
            FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM operation_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND chosen('operation', operation_of(toString(op_type))))
            GROUP BY time, label, op_type) AS b
        GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
        GROUP BY time, own_name))
GROUP BY time, name
ORDER BY name, time WITH FILL FROM step_of(window_start, chart_step) TO toDateTime(window_end, 'UTC') STEP chart_step;

CREATE VIEW IF NOT EXISTS writes_by_type AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution
SELECT l.pattern AS pattern, toString(b.mutation_type) AS mutation_type, sum(b.sampled) AS sampled, sum(b.unrated) AS unrated,
if(unrated = sampled, NULL, sum(b.estimated)) AS estimate, estimate / seconds AS rate,
sum(b.weighted) / sum(sum(b.weighted)) OVER () AS count_share,
    if(unrated = sampled, NULL, sum(b.estimated_bytes) / seconds) AS byte_rate
FROM (
    SELECT label, mutation_type, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted, sum(bytes * weight) AS estimated_bytes
    FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM mutation_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND chosen('operation', 'commit'))
    GROUP BY label, mutation_type) AS b
GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
GROUP BY pattern, mutation_type
ORDER BY count_share DESC, pattern, mutation_type;

CREATE VIEW IF NOT EXISTS errors_by_name AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
    (code -> if(code = 0, '', trimRight(concat(toString(code), ' ', CAST([
    (1004, 'timed_out'), (1007, 'transaction_too_old'), (1009, 'future_version'), (1020, 'not_committed'),
    (1021, 'commit_unknown_result'), (1025, 'transaction_cancelled'), (1026, 'connection_failed'),
    (1030, 'request_maybe_delivered'), (1031, 'transaction_timed_out'), (1036, 'accessed_unreadable'),
    (1037, 'process_behind'), (1038, 'database_locked'), (1039, 'cluster_version_changed'),
    (1042, 'commit_proxy_memory_limit_exceeded'), (1051, 'batch_transaction_throttled'),
    (1078, 'grv_proxy_memory_limit_exceeded'), (1101, 'operation_cancelled'), (1213, 'tag_throttled'),
    (1223, 'proxy_tag_throttled'), (2000, 'client_invalid_operation'), (2004, 'key_outside_legal_range'),
    (2005, 'inverted_range'), (2017, 'used_during_commit'), (2101, 'transaction_too_large'),
    (2102, 'key_too_large'), (2103, 'value_too_large'), (2130, 'tenant_name_required'),
    (2131, 'tenant_not_found'), (2138, 'illegal_tenant_access'), (6000, 'permission_denied')
    ] AS Map(UInt16, String))[code])))) AS error_name
SELECT error_name(error_code) AS error, operation_of(toString(op_type)) AS operation,
    sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted, if(unrated = sampled, NULL, estimated) AS estimate, estimate / seconds AS rate,
    weighted / sum(weighted) OVER () AS count_share
FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM operation_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND chosen('operation', operation_of(toString(op_type))))
WHERE error_code != 0
GROUP BY error_code, op_type
ORDER BY weighted DESC, error_code, op_type;

CREATE VIEW IF NOT EXISTS latency_series AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, chart_step AS resolution,
    histogram.1 AS bins,
histogram.2 * toUInt64(round(16 * w)) AS bin_weights,
((bin, longest_us) -> least(if(bin = 0, 0, exp2((bin - 0.5) / 8)), longest_us) / 1e6) AS bin_seconds
SELECT step_of(bucket, chart_step) AS time, toString(op_type) AS operation, toNullable(bin_seconds(
    quantileExactWeightedArray({percentile:Float64} / 100)(bins, bin_weights), max(max_latency_us))) AS latency
FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM operation_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND chosen('operation', operation_of(toString(op_type))))
WHERE error_code = 0
GROUP BY time, operation
ORDER BY operation, time WITH FILL FROM step_of(window_start, chart_step) TO toDateTime(window_end, 'UTC') STEP chart_step;

CREATE VIEW IF NOT EXISTS latency_heatmap AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, chart_step AS resolution
SELECT time, exp2(octave) / 1e6 AS below, sampled, estimated AS estimate, weighted FROM (
    SELECT step_of(bucket, chart_step) AS time, toUInt8(intDiv(greatest(bin, 1) + 7, 8)) AS octave,
        sum(count) AS sampled, sum(count * weight) AS estimated, sum(count * w) AS weighted
    FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM operation_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND chosen('operation', operation_of(toString(op_type))))
    ARRAY JOIN histogram.1 AS bin, histogram.2 AS count
    WHERE error_code = 0
    GROUP BY time, octave
    ORDER BY octave WITH FILL, time WITH FILL FROM step_of(window_start, chart_step) TO toDateTime(window_end, 'UTC') STEP chart_step
)
WHERE octave > 0;

CREATE VIEW IF NOT EXISTS latency_distribution AS
SELECT below, sum(b.sampled) AS sampled, if(sum(b.estimate) = 0 AND sampled > 0, NULL, sum(b.estimate)) AS estimate,
    sum(b.weighted) / sum(sum(b.weighted)) OVER () AS count_share
FROM latency_heatmap(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
) AS b
GROUP BY below
ORDER BY below;

CREATE VIEW IF NOT EXISTS key_shares AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind
SELECT b.*, weighted / all_weighted AS count_share, all_sampled, -- A hot key has 5% of the accesses of its kind, 100 samples, and 20 accesses a second while in use.
(count_share >= 0.05 AND sampled >= 100 AND (unrated > 0 OR estimated >= 20 * active_seconds))
 AS hot
FROM (
    SELECT kind, tenant, key, end_key, max(k.label) AS label, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted,
        sum(atomics) / sampled AS atomic_share, sum(bytes * weight) AS estimated_bytes,
        sum(latency_us * w) / weighted / 1e6 AS mean,
        toUInt32(least(max(bucket + width) - min(bucket), seconds)) AS active_seconds,
        toString(argMax(k.example_id, bucket)) AS example_id, max(bucket) AS example_time
    FROM -- Once the raw rows have expired, a bucket may reach beyond the window, and only its part counts.
(SELECT * EXCEPT (sampled, weight), sampled AS n, greatest(k.weight, 1) AS w,
    k.weight * seconds_in(bucket, width) / width AS weight
FROM key_buckets(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}
) AS k
WHERE filters_exist AND chosen('datacenter', named(datacenter)) AND chosen('operation', operation_of_kind(kind))
    AND (NOT by_label OR assumeNotNull((SELECT groupArrayInsertAt(true, label) FROM (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
 AND by_label)))[label + 1])
    AND startsWith(key, wanted['key'][1]))
 AS k
    WHERE NOT pooled
    GROUP BY kind, tenant, key, end_key) AS b
GLOBAL ANY LEFT JOIN (
    SELECT kind, sum(n) AS all_sampled, sum(n * w) AS all_weighted
    FROM -- Once the raw rows have expired, a bucket may reach beyond the window, and only its part counts.
(SELECT * EXCEPT (sampled, weight), sampled AS n, greatest(k.weight, 1) AS w,
    k.weight * seconds_in(bucket, width) / width AS weight
FROM key_buckets(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}
) AS k
WHERE filters_exist AND chosen('datacenter', named(datacenter)) AND chosen('operation', operation_of_kind(kind))
    AND (NOT by_label OR assumeNotNull((SELECT groupArrayInsertAt(true, label) FROM (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
 AND by_label)))[label + 1])
    AND startsWith(key, wanted['key'][1]))
 GROUP BY kind) AS totals ON totals.kind = b.kind;

CREATE VIEW IF NOT EXISTS hot_keys AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. '))) AS range_text
SELECT range_text(tenant, key, end_key, l.directory, l.directory_length) AS key_text,
    l.prefix AS prefix, l.pattern AS pattern, sampled, unrated,
    if(unrated = sampled, NULL, estimated) AS estimate, estimate / seconds AS rate, count_share,
    sum(count_share) OVER (ORDER BY count_share DESC, tenant, key, end_key) AS cumulative_share,
    if(unrated = sampled, NULL, estimated_bytes / seconds) AS byte_rate, mean, atomic_share,
    example_id, example_time, tenant, key, end_key, escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT * FROM key_shares(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
)
    WHERE kind = CAST({kind:String} AS Enum8('read', 'scan', 'write'))
    ORDER BY count_share DESC, tenant, key, end_key
    LIMIT {top:UInt32}) AS b
GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
ORDER BY count_share DESC, tenant, key, end_key;

CREATE VIEW IF NOT EXISTS hot_regions AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. '))) AS range_text
SELECT range_text(tenant, region, '', l.directory, l.directory_length) AS key_text,
    sampled, unrated, if(unrated = sampled, NULL, estimated) AS estimate, estimate / seconds AS rate,
    weighted / max(weighted) OVER () AS count_share, write_share, distinct_keys,
    tenant, region AS key, escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT tenant, left(key, {depth:UInt32}) AS region, max(k.label) AS label, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted,
        grouping(region) AS whole, sumIf(n * w, kind = 'write') / weighted AS write_share,
        uniqIf(key, NOT pooled) + sumIf(keys, pooled) AS distinct_keys
    FROM -- Once the raw rows have expired, a bucket may reach beyond the window, and only its part counts.
(SELECT * EXCEPT (sampled, weight), sampled AS n, greatest(k.weight, 1) AS w,
    k.weight * seconds_in(bucket, width) / width AS weight
FROM key_buckets(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}
) AS k
WHERE filters_exist AND chosen('datacenter', named(datacenter)) AND chosen('operation', operation_of_kind(kind))
    AND (NOT by_label OR assumeNotNull((SELECT groupArrayInsertAt(true, label) FROM (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
 AND by_label)))[label + 1])
    AND startsWith(key, wanted['key'][1]))
 AS k
    GROUP BY GROUPING SETS ((tenant, region), ())
    ORDER BY whole DESC, weighted DESC, tenant, region
    LIMIT {top:UInt32} + 1) AS b
GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
QUALIFY NOT whole
ORDER BY count_share DESC, tenant, key;

CREATE VIEW IF NOT EXISTS placed_keys AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind,
    toInt8(CAST({kind:String} AS Enum8('all' = 0, 'read' = 1, 'scan' = 2, 'write' = 3))) AS chosen_kind
SELECT *, if(tenant = '', concat('\0', key), concat('\x01', tenant, '\0', key)) AS place
FROM -- Once the raw rows have expired, a bucket may reach beyond the window, and only its part counts.
(SELECT * EXCEPT (sampled, weight), sampled AS n, greatest(k.weight, 1) AS w,
    k.weight * seconds_in(bucket, width) / width AS weight
FROM key_buckets(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}
) AS k
WHERE filters_exist AND chosen('datacenter', named(datacenter)) AND chosen('operation', operation_of_kind(kind))
    AND (NOT by_label OR assumeNotNull((SELECT groupArrayInsertAt(true, label) FROM (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
 AND by_label)))[label + 1])
    AND startsWith(key, wanted['key'][1]))
WHERE chosen_kind = 0 OR toInt8(kind) = chosen_kind;

CREATE VIEW IF NOT EXISTS key_bands AS
WITH -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. '))) AS range_text
SELECT edge, concat(leftPad(toString(row_number() OVER (ORDER BY place)), 2, '0'), ' ',
    leftUTF8(range_text(tenant, key, '', l.directory, l.directory_length), 60), if(busiest, '', ' ..')) AS band
FROM (
    SELECT *, lagInFrame(busiest) OVER (ORDER BY place) AS follows,
        if(follows AND NOT busiest, concat(lagInFrame(place) OVER (ORDER BY place), '\0'), place) AS edge
    FROM (
        SELECT *, hits >= 20 AND row_number() OVER (ORDER BY hits DESC, place) <= 10 AS busiest,
            place = pattern_start AND dense_rank() OVER (ORDER BY pattern_draws DESC, pattern_start) <= 12 AS opens,
            (row_number() OVER (ORDER BY place) - 1) % (intDiv(count() OVER (), 24) + 1) = 0 AS even
        FROM (
            SELECT place, tenant, key, b.label AS label, hits,
                min(place) OVER (PARTITION BY l.pattern) AS pattern_start,
                sum(draws) OVER (PARTITION BY l.pattern) AS pattern_draws
            FROM (
                SELECT place, tenant, key, max(d.label) AS label, sumIf(n, NOT pooled) AS hits, count() AS draws
                FROM (
                    SELECT place, tenant, key, label, n, pooled
                    FROM placed_keys(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}, kind = {kind:String})
                    ORDER BY (cityHash64(key, bucket, example_id) % 1000000) / n, place
                    LIMIT 3000) AS d
                GROUP BY place, tenant, key) AS b
            GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
))
    QUALIFY busiest OR follows OR opens OR even) AS b
GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
ORDER BY edge;

CREATE VIEW IF NOT EXISTS key_space AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in,
    if(seconds <= 910, chart_step, greatest(chart_step, 300)) AS map_step,
    assumeNotNull((SELECT (arrayResize(arraySort(groupArray(edge)), 64, '\xff'), arraySort(groupArray(band)))
        FROM key_bands(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}, kind = {kind:String}))) AS bands,
    ((found, stride) -> found + stride * (place >= edges[found + stride])) AS probe
SELECT time, (bands.2)[number] AS band, sampled,
    if(sampled > 0 AND unrated = sampled, NULL, per_second) AS rate
FROM (
    SELECT time, probe(probe(probe(coarse, 4), 2), 1) AS number, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted,
        sum(n * weight / covered) AS per_second
    FROM (
        SELECT *, probe(probe(probe(1, 32), 16), 8) AS coarse
        FROM (
            SELECT step_of(greatest(toUInt32(bucket), window_start), map_step) AS time, place, n, weight, w,
                seconds_in(step_of(bucket, map_step), greatest(map_step, width)) AS covered, bands.1 AS edges
            FROM placed_keys(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}, kind = {kind:String})))
    GROUP BY time, number
    ORDER BY number, time WITH FILL FROM step_of(window_start, map_step) TO toDateTime(window_end, 'UTC') STEP map_step)
WHERE number > 0;

CREATE VIEW IF NOT EXISTS outcome_series AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, chart_step AS resolution
SELECT step_of(bucket, chart_step) AS time,
    multiIf(committed, 'commits', error_code = 1020, 'conflicts', 'other errors') AS outcome,
    nullIf(sum(n * weight), 0) / seconds_in(time, chart_step) AS rate, sum(n) AS sampled
FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
WHERE committed OR error_code != 0
GROUP BY time, outcome
ORDER BY outcome, time WITH FILL FROM step_of(window_start, chart_step) TO toDateTime(window_end, 'UTC') STEP chart_step;

CREATE VIEW IF NOT EXISTS outcomes AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
    (total -> if(unrated = sampled, NULL, total / seconds)) AS per_second
SELECT sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted, per_second(estimated) AS attempt_rate,
    sumIf(n, committed) AS sampled_commits, per_second(sumIf(n * weight, committed)) AS commit_rate,
    sumIf(n, error_code = 1020) AS sampled_conflicts,
    per_second(sumIf(n * weight, error_code = 1020)) AS conflict_rate,
    sumIf(n * w, error_code = 1020) / nullIf(sumIf(n * w, committed OR error_code = 1020), 0) AS conflict_share,
    per_second(sumIf(duration_us * weight, error_code = 1020) / 1e6) AS wasted
FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))));

CREATE VIEW IF NOT EXISTS range_conflicts AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution
SELECT tenant, begin_key AS key, end_key, max(c.label) AS label, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted,
    sum(n * w * w) AS variance, weighted / sum(weighted) OVER () AS count_share,
    sum(wasted_us * weight) AS estimated_us, sum(wasted_us * w) AS weighted_us,
    sumIf(n, winner_shape != 0) / sampled AS witnessed_share, max(costliest) AS worst
FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM conflict_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
 AND chosen('operation', 'commit')
    AND startsWith(begin_key, wanted['key'][1]))
 AS c
GROUP BY tenant, begin_key, end_key;

CREATE VIEW IF NOT EXISTS contended_ranges AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. '))) AS range_text,
    if(CAST({rank_by:String} AS Enum8('conflicts', 'wasted')) = 'wasted', weighted_us, weighted) AS rank
SELECT range_text(tenant, key, end_key, l.directory, l.directory_length) AS key_text, l.pattern AS pattern,
    sampled, unrated, if(unrated = sampled, NULL, estimated) AS estimate, estimate / seconds AS rate,
    1.96 * sqrt(greatest(variance - weighted, 0)) / estimate AS margin, count_share,
    if(unrated = sampled, NULL, estimated_us / 1e6 / seconds) AS wasted, witnessed_share,
    toString(worst.2) AS example_id, worst.3 AS example_time, tenant, key, end_key,
    escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT * FROM range_conflicts(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
)
    ORDER BY rank DESC, tenant, key, end_key
    LIMIT {top:UInt32}) AS b
GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
ORDER BY rank DESC, tenant, key, end_key;

CREATE VIEW IF NOT EXISTS conflict_pairs AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution
SELECT s.description AS shape, if(b.winner_shape = 0, '(not sampled)', winners.description) AS winner,
    sum(b.sampled) AS sampled, sum(b.unrated) AS unrated,
if(unrated = sampled, NULL, sum(b.estimated)) AS estimate, estimate / seconds AS rate,
sum(b.weighted) / sum(sum(b.weighted)) OVER () AS count_share, if(unrated = sampled, NULL, sum(b.estimated_us) / 1e6 / seconds) AS wasted,
    toString(max(b.worst).2) AS example_id, max(b.worst).3 AS example_time
FROM (
    SELECT shape, winner_shape, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted, sum(wasted_us * weight) AS estimated_us,
        sum(wasted_us * w) AS weighted_us, max(costliest) AS worst
    FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM conflict_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
 AND chosen('operation', 'commit')
    AND startsWith(begin_key, wanted['key'][1]))
    GROUP BY shape, winner_shape) AS b
GLOBAL ANY LEFT JOIN (SELECT shape, description FROM shapes WHERE cluster = {cluster:String}
) AS s ON s.shape = b.shape
GLOBAL ANY LEFT JOIN (SELECT shape, description FROM shapes WHERE cluster = {cluster:String}
) AS winners
    ON winners.shape = b.winner_shape
GROUP BY s.description, winner
ORDER BY if(CAST({rank_by:String} AS Enum8('conflicts', 'wasted')) = 'wasted', sum(b.weighted_us), sum(b.weighted)) DESC, s.description, winner;

CREATE VIEW IF NOT EXISTS losers_ranges AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. '))) AS range_text,
    counted AS (SELECT * FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM conflict_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
 AND chosen('operation', 'commit')
    AND startsWith(begin_key, wanted['key'][1]))
), 2000 AS enough,
assumeNotNull((SELECT if(count() = 0, window_end, greatest(toUInt32(min(bucket)) - 10, window_start)) FROM (
    SELECT bucket, sum(sum(n)) OVER (ORDER BY bucket DESC) - sum(n) AS newer FROM counted GROUP BY bucket)
    WHERE newer < enough)) AS newest_start,
(at -> at >= toDateTime(newest_start) AND at < toDateTime(window_end)) AS among_newest
SELECT range_text(tenant, begin_key, end_key, l.directory, l.directory_length) AS key_text, kind, sampled, estimate
FROM (
    SELECT tenant, begin_key, end_key, kind, any(key_pattern) AS pattern, count() AS sampled,
        sum(1 / sample_rate) AS estimate
    FROM conflict_ranges
    WHERE cluster = {cluster:String} AND chosen('datacenter', named(datacenter))
AND chosen('prefix', if(key_prefix = '', '(no key)', key_prefix))
AND chosen('pattern', if(key_pattern = '', '(no key)', key_pattern))
AND (wanted['debug_id'][1] = '' OR startsWith(debug_id, wanted['debug_id'][1]))
 AND error_code = 1020 AND startsWith(begin_key, wanted['key'][1])
        AND among_newest(attempt_time) AND (empty(wanted['shape']) OR transaction_id GLOBAL IN (
            SELECT transaction_id FROM transactions
            WHERE cluster = {cluster:String} AND error_code = 1020 AND chosen('shape', shape) AND among_newest(attempt_time)))
    GROUP BY tenant, begin_key, end_key, kind
    ORDER BY sampled DESC, tenant, begin_key, end_key, kind
    LIMIT {top:UInt32}) AS b
GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.pattern = b.pattern
ORDER BY sampled DESC, tenant, begin_key, end_key, kind;

CREATE VIEW IF NOT EXISTS extreme_attempts AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
    (code -> if(code = 0, '', trimRight(concat(toString(code), ' ', CAST([
    (1004, 'timed_out'), (1007, 'transaction_too_old'), (1009, 'future_version'), (1020, 'not_committed'),
    (1021, 'commit_unknown_result'), (1025, 'transaction_cancelled'), (1026, 'connection_failed'),
    (1030, 'request_maybe_delivered'), (1031, 'transaction_timed_out'), (1036, 'accessed_unreadable'),
    (1037, 'process_behind'), (1038, 'database_locked'), (1039, 'cluster_version_changed'),
    (1042, 'commit_proxy_memory_limit_exceeded'), (1051, 'batch_transaction_throttled'),
    (1078, 'grv_proxy_memory_limit_exceeded'), (1101, 'operation_cancelled'), (1213, 'tag_throttled'),
    (1223, 'proxy_tag_throttled'), (2000, 'client_invalid_operation'), (2004, 'key_outside_legal_range'),
    (2005, 'inverted_range'), (2017, 'used_during_commit'), (2101, 'transaction_too_large'),
    (2102, 'key_too_large'), (2103, 'value_too_large'), (2130, 'tenant_name_required'),
    (2131, 'tenant_not_found'), (2138, 'illegal_tenant_access'), (6000, 'permission_denied')
    ] AS Map(UInt16, String))[code])))) AS error_name,
    CAST({rank_by:String} AS Enum8('duration', 'bytes')) = 'bytes' AS by_bytes
SELECT extreme.3 AS example_time, toString(extreme.2) AS example_id, s.description AS shape,
    if(by_bytes, extreme.1, extreme.1 / 1e6) AS size,
    multiIf(committed, 'committed', error_code != 0, error_name(error_code), 'no commit') AS outcome
FROM (
    SELECT shape, committed, error_code, if(by_bytes, largest, slowest) AS extreme
    FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
    WHERE extreme.1 > 0
    ORDER BY extreme.1 DESC, extreme.2
    LIMIT {top:UInt32}) AS b
GLOBAL ANY LEFT JOIN (SELECT shape, description FROM shapes WHERE cluster = {cluster:String}
) AS s ON s.shape = b.shape
ORDER BY size DESC, example_id;

CREATE VIEW IF NOT EXISTS recent_attempts AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
    (code -> if(code = 0, '', trimRight(concat(toString(code), ' ', CAST([
    (1004, 'timed_out'), (1007, 'transaction_too_old'), (1009, 'future_version'), (1020, 'not_committed'),
    (1021, 'commit_unknown_result'), (1025, 'transaction_cancelled'), (1026, 'connection_failed'),
    (1030, 'request_maybe_delivered'), (1031, 'transaction_timed_out'), (1036, 'accessed_unreadable'),
    (1037, 'process_behind'), (1038, 'database_locked'), (1039, 'cluster_version_changed'),
    (1042, 'commit_proxy_memory_limit_exceeded'), (1051, 'batch_transaction_throttled'),
    (1078, 'grv_proxy_memory_limit_exceeded'), (1101, 'operation_cancelled'), (1213, 'tag_throttled'),
    (1223, 'proxy_tag_throttled'), (2000, 'client_invalid_operation'), (2004, 'key_outside_legal_range'),
    (2005, 'inverted_range'), (2017, 'used_during_commit'), (2101, 'transaction_too_large'),
    (2102, 'key_too_large'), (2103, 'value_too_large'), (2130, 'tenant_name_required'),
    (2131, 'tenant_not_found'), (2138, 'illegal_tenant_access'), (6000, 'permission_denied')
    ] AS Map(UInt16, String))[code])))) AS error_name,
    counted AS (SELECT * FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
),
    if(wanted['debug_id'][1] = '', {top:UInt32}, 1e18) AS enough, -- newest_start is where the newest `enough` of the rollup rows `counted` begin, so that a search of
assumeNotNull((SELECT if(count() = 0, window_end, greatest(toUInt32(min(bucket)) - 10, window_start)) FROM (
    SELECT bucket, sum(sum(n)) OVER (ORDER BY bucket DESC) - sum(n) AS newer FROM counted GROUP BY bucket)
    WHERE newer < enough)) AS newest_start,
(at -> at >= toDateTime(newest_start) AND at < toDateTime(window_end)) AS among_newest
SELECT event_time AS example_time, transaction_id AS example_id, debug_id, shape, duration, waiting, reads, mutations,
    write_bytes, if(error_code = 0, t.outcome, error_name(error_code)) AS outcome, datacenter
FROM transactions AS t
WHERE cluster = {cluster:String} AND chosen('datacenter', named(datacenter))
AND chosen('prefix', if(key_prefix = '', '(no key)', key_prefix))
AND chosen('pattern', if(key_pattern = '', '(no key)', key_pattern))
AND (wanted['debug_id'][1] = '' OR startsWith(debug_id, wanted['debug_id'][1]))
 AND chosen('shape', shape) AND among_newest(attempt_time)
ORDER BY attempt_time DESC, transaction_id
LIMIT {top:UInt32};

CREATE VIEW IF NOT EXISTS recent_operations AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
    (code -> if(code = 0, '', trimRight(concat(toString(code), ' ', CAST([
    (1004, 'timed_out'), (1007, 'transaction_too_old'), (1009, 'future_version'), (1020, 'not_committed'),
    (1021, 'commit_unknown_result'), (1025, 'transaction_cancelled'), (1026, 'connection_failed'),
    (1030, 'request_maybe_delivered'), (1031, 'transaction_timed_out'), (1036, 'accessed_unreadable'),
    (1037, 'process_behind'), (1038, 'database_locked'), (1039, 'cluster_version_changed'),
    (1042, 'commit_proxy_memory_limit_exceeded'), (1051, 'batch_transaction_throttled'),
    (1078, 'grv_proxy_memory_limit_exceeded'), (1101, 'operation_cancelled'), (1213, 'tag_throttled'),
    (1223, 'proxy_tag_throttled'), (2000, 'client_invalid_operation'), (2004, 'key_outside_legal_range'),
    (2005, 'inverted_range'), (2017, 'used_during_commit'), (2101, 'transaction_too_large'),
    (2102, 'key_too_large'), (2103, 'value_too_large'), (2130, 'tenant_name_required'),
    (2131, 'tenant_not_found'), (2138, 'illegal_tenant_access'), (6000, 'permission_denied')
    ] AS Map(UInt16, String))[code])))) AS error_name,
    counted AS (SELECT * FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM operation_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND chosen('operation', operation_of(toString(op_type))))
),
    if(wanted['key'][1] = '' AND wanted['debug_id'][1] = '', {top:UInt32}, 1e6) AS enough, -- newest_start is where the newest `enough` of the rollup rows `counted` begin, so that a search of
assumeNotNull((SELECT if(count() = 0, window_end, greatest(toUInt32(min(bucket)) - 10, window_start)) FROM (
    SELECT bucket, sum(sum(n)) OVER (ORDER BY bucket DESC) - sum(n) AS newer FROM counted GROUP BY bucket)
    WHERE newer < enough)) AS newest_start,
(at -> at >= toDateTime(newest_start) AND at < toDateTime(window_end)) AS among_newest
SELECT event_time, operation_of(op_type) AS operation, leftUTF8(o.key_text, 300) AS key_text, latency, size AS bytes,
    error_name(error_code) AS error, transaction_id AS example_id, debug_id, attempt_time AS example_time
FROM operations AS o
WHERE cluster = {cluster:String} AND chosen('datacenter', named(datacenter))
AND chosen('prefix', if(key_prefix = '', '(no key)', key_prefix))
AND chosen('pattern', if(key_pattern = '', '(no key)', key_pattern))
AND (wanted['debug_id'][1] = '' OR startsWith(debug_id, wanted['debug_id'][1]))
 AND chosen('operation', operation) AND startsWith(key, wanted['key'][1])
    AND among_newest(attempt_time)
ORDER BY event_time DESC, transaction_id, sequence DESC
LIMIT {top:UInt32};

CREATE VIEW IF NOT EXISTS recent_conflicts AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
    counted AS (SELECT * FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM conflict_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
 AND chosen('operation', 'commit')
    AND startsWith(begin_key, wanted['key'][1]))
),
    {top:UInt32} AS enough, -- newest_start is where the newest `enough` of the rollup rows `counted` begin, so that a search of
assumeNotNull((SELECT if(count() = 0, window_end, greatest(toUInt32(min(bucket)) - 10, window_start)) FROM (
    SELECT bucket, sum(sum(n)) OVER (ORDER BY bucket DESC) - sum(n) AS newer FROM counted GROUP BY bucket)
    WHERE newer < enough)) AS newest_start,
(at -> at >= toDateTime(newest_start) AND at < toDateTime(window_end)) AS among_newest
SELECT event_time AS example_time, leftUTF8(c.key_text, 300) AS key_text, transaction_id AS example_id, debug_id, shape,
    wasted AS duration, winner_id, if(inferred, '(not sampled)', winner_shape) AS winner
FROM conflicts AS c
WHERE cluster = {cluster:String} AND chosen('datacenter', named(datacenter))
AND chosen('prefix', if(key_prefix = '', '(no key)', key_prefix))
AND chosen('pattern', if(key_pattern = '', '(no key)', key_pattern))
AND (wanted['debug_id'][1] = '' OR startsWith(debug_id, wanted['debug_id'][1]))
 AND chosen('shape', shape) AND startsWith(begin_key, wanted['key'][1])
    AND among_newest(event_time)
ORDER BY event_time DESC, transaction_id
LIMIT {top:UInt32};

CREATE VIEW IF NOT EXISTS recent_range_clears AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. '))) AS range_text,
    counted AS (SELECT bucket, wide_clearing AS n
        FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
 WHERE wide_clearing > 0 AND committed),
    {top:UInt32} AS enough, -- newest_start is where the newest `enough` of the rollup rows `counted` begin, so that a search of
assumeNotNull((SELECT if(count() = 0, window_end, greatest(toUInt32(min(bucket)) - 10, window_start)) FROM (
    SELECT bucket, sum(sum(n)) OVER (ORDER BY bucket DESC) - sum(n) AS newer FROM counted GROUP BY bucket)
    WHERE newer < enough)) AS newest_start,
(at -> at >= toDateTime(newest_start) AND at < toDateTime(window_end)) AS among_newest
SELECT example_time, range_text(tenant, key, end_key, l.directory, l.directory_length) AS key_text,
    l.pattern AS pattern, example_id, debug_id
FROM (
    SELECT start_time AS example_time, toString(transaction_id) AS example_id, debug_id, tenant,
        key_label AS label, key, end_key
    FROM (
        SELECT * FROM attempts
        WHERE cluster = {cluster:String} AND wide_clears > 0 AND committed AND among_newest(start_time)
            AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
        ORDER BY start_time DESC
        LIMIT {top:UInt32})
    ARRAY JOIN mutation_label AS key_label, mutation_key AS key, mutation_end AS end_key
    WHERE end_key != ''
    ORDER BY example_time DESC, key
    LIMIT {top:UInt32}) AS b
GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
ORDER BY example_time DESC, key;

CREATE VIEW IF NOT EXISTS attempt_summary AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, (code -> if(code = 0, '', trimRight(concat(toString(code), ' ', CAST([
    (1004, 'timed_out'), (1007, 'transaction_too_old'), (1009, 'future_version'), (1020, 'not_committed'),
    (1021, 'commit_unknown_result'), (1025, 'transaction_cancelled'), (1026, 'connection_failed'),
    (1030, 'request_maybe_delivered'), (1031, 'transaction_timed_out'), (1036, 'accessed_unreadable'),
    (1037, 'process_behind'), (1038, 'database_locked'), (1039, 'cluster_version_changed'),
    (1042, 'commit_proxy_memory_limit_exceeded'), (1051, 'batch_transaction_throttled'),
    (1078, 'grv_proxy_memory_limit_exceeded'), (1101, 'operation_cancelled'), (1213, 'tag_throttled'),
    (1223, 'proxy_tag_throttled'), (2000, 'client_invalid_operation'), (2004, 'key_outside_legal_range'),
    (2005, 'inverted_range'), (2017, 'used_during_commit'), (2101, 'transaction_too_large'),
    (2102, 'key_too_large'), (2103, 'value_too_large'), (2130, 'tenant_name_required'),
    (2131, 'tenant_not_found'), (2138, 'illegal_tenant_access'), (6000, 'permission_denied')
    ] AS Map(UInt16, String))[code])))) AS error_name, -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable
SELECT t.event_time AS event_time, t.debug_id AS debug_id, t.shape AS shape,
    if(error_code = 0, t.outcome, error_name(error_code)) AS outcome, duration, waiting, reads, serial_reads,
    read_bytes, mutations, write_bytes, priority, t.datacenter AS datacenter, escaped(t.tenant) AS tenant,
    t.sample_rate AS sample_rate, leftUTF8(c.key_text, 300) AS lost_on, c.winner_id AS winner_id
FROM (SELECT * FROM transactions WHERE cluster = {cluster:String} AND transaction_id = {id:String}
AND attempt_time >= toDateTime(window_start) AND attempt_time < toDateTime(window_end)
) AS t
GLOBAL ANY LEFT JOIN (
    SELECT transaction_id, key_text, winner_id FROM conflicts
    WHERE cluster = {cluster:String} AND transaction_id = {id:String}
        AND event_time >= toDateTime(window_start) AND event_time < toDateTime(window_end + 3600)) AS c
    ON c.transaction_id = t.transaction_id;

CREATE VIEW IF NOT EXISTS attempt_timeline AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, (name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, (code -> if(code = 0, '', trimRight(concat(toString(code), ' ', CAST([
    (1004, 'timed_out'), (1007, 'transaction_too_old'), (1009, 'future_version'), (1020, 'not_committed'),
    (1021, 'commit_unknown_result'), (1025, 'transaction_cancelled'), (1026, 'connection_failed'),
    (1030, 'request_maybe_delivered'), (1031, 'transaction_timed_out'), (1036, 'accessed_unreadable'),
    (1037, 'process_behind'), (1038, 'database_locked'), (1039, 'cluster_version_changed'),
    (1042, 'commit_proxy_memory_limit_exceeded'), (1051, 'batch_transaction_throttled'),
    (1078, 'grv_proxy_memory_limit_exceeded'), (1101, 'operation_cancelled'), (1213, 'tag_throttled'),
    (1223, 'proxy_tag_throttled'), (2000, 'client_invalid_operation'), (2004, 'key_outside_legal_range'),
    (2005, 'inverted_range'), (2017, 'used_during_commit'), (2101, 'transaction_too_large'),
    (2102, 'key_too_large'), (2103, 'value_too_large'), (2130, 'tenant_name_required'),
    (2131, 'tenant_not_found'), (2138, 'illegal_tenant_access'), (6000, 'permission_denied')
    ] AS Map(UInt16, String))[code])))) AS error_name
SELECT sequence, dateDiff('microsecond', attempt_time, event_time) / 1e6 AS start, latency,
    operation_of(op_type) AS operation, leftUTF8(o.key_text, 300) AS key_text, size AS bytes,
    error_name(error_code) AS error
FROM operations AS o
WHERE cluster = {cluster:String} AND transaction_id = {id:String}
AND attempt_time >= toDateTime(window_start) AND attempt_time < toDateTime(window_end)
ORDER BY start, sequence;

CREATE VIEW IF NOT EXISTS attempt_writes AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in
SELECT sequence, mutation_type, leftUTF8(m.key_text, 300) AS key_text, value_size AS bytes
FROM mutations AS m
WHERE cluster = {cluster:String} AND transaction_id = {id:String}
AND attempt_time >= toDateTime(window_start) AND attempt_time < toDateTime(window_end)
ORDER BY sequence;

CREATE VIEW IF NOT EXISTS clusters AS
SELECT DISTINCT cluster FROM (
    SELECT cluster FROM checkpoints UNION ALL SELECT cluster FROM heartbeats WHERE event_time > now() - INTERVAL 1 DAY)
ORDER BY cluster;

CREATE VIEW IF NOT EXISTS history_span AS
WITH buckets AS (SELECT toUInt32(bucket) AS at, bucket FROM shape_rollup WHERE cluster = {cluster:String} AND step = 10)
SELECT ifNull((SELECT at FROM buckets ORDER BY bucket LIMIT 1), 0) AS first_second,
    ifNull((SELECT toUInt32(at + 10) FROM buckets ORDER BY bucket DESC LIMIT 1), 0) AS last_second;

CREATE VIEW IF NOT EXISTS gaps AS
SELECT from_time, to_time, reason, estimated_records, counted, detail,
    concat('History lost (', reason, '): ', multiIf(
        estimated_records = 0, 'an unknown number of records',
        concat(if(counted, '', 'about '), toString(estimated_records), if(estimated_records = 1, ' record', ' records')))) AS text
FROM history_gaps
WHERE cluster = {cluster:String} AND to_time >= toDateTime({since:UInt32}) AND from_time <= toDateTime({until:UInt32})
ORDER BY from_time;

CREATE VIEW IF NOT EXISTS settings_series AS
SELECT greatest(toDateTime(event_time, 'UTC'), toDateTime({since:UInt32}, 'UTC')) AS time,
    argMax(tuple(s.sample_rate), (event_time, batch)).1 AS sample_rate,
    argMax(tuple(s.size_limit), (event_time, batch)).1 AS size_limit
FROM profiling_settings AS s
WHERE cluster = {cluster:String} AND event_time <= toDateTime({until:UInt32})
GROUP BY time
ORDER BY time;

CREATE VIEW IF NOT EXISTS pipeline_series AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in
SELECT step_of(toDateTime(event_time), chart_step) AS time, max(lag_seconds) AS lag, min(headroom_seconds) AS headroom,
    max(h.buffer_bytes) AS buffer_bytes, nullIf(max(h.size_limit), -1) AS size_limit
FROM heartbeats AS h
WHERE cluster = {cluster:String} AND state IN ('RUNNING', 'FAILING')
    AND event_time >= toDateTime(window_start) AND event_time < toDateTime(window_end)
GROUP BY time
ORDER BY time;

CREATE VIEW IF NOT EXISTS ingesters AS
SELECT cluster, instance, event_time AS heard_at, greatest({at:UInt32} - toUInt32(event_time), 0) AS silence,
    state, reason, message, live, lag_seconds AS lag, headroom_seconds AS headroom, records, undecodable
FROM heartbeats
WHERE event_time > toDateTime({at:UInt32}) - INTERVAL 1 DAY AND event_time < toDateTime({at:UInt32} + 1)
ORDER BY event_time DESC
LIMIT 1 BY cluster, instance;

CREATE VIEW IF NOT EXISTS table_sizes AS
SELECT name AS table, total_rows AS rows, total_bytes AS bytes, active_parts AS parts
FROM system.tables
WHERE database = currentDatabase() AND engine LIKE '%MergeTree'
ORDER BY bytes DESC, table;

CREATE VIEW IF NOT EXISTS notices AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
    least({until:UInt32}, toUInt32(now())) AS last_moment,
    (at -> concat(toString(toDateTime(at, 'UTC')), ' UTC')) AS clock,
    assumeNotNull((SELECT argMax((toUInt32(event_time), state, message, live, lag_seconds), event_time) FROM (
        SELECT * FROM heartbeats WHERE cluster = {cluster:String} AND state != 'STANDBY'
        ORDER BY event_time DESC LIMIT 1))) AS beat,
    assumeNotNull((SELECT (first_second, last_second) FROM history_span(cluster = {cluster:String}))) AS span,
    assumeNotNull((SELECT (sum(sampled), sumIf(sampled, weight = 0), sumIf(sampled, error_code = 1020))
        FROM operation_buckets(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, resolution = 0))) AS stored,
    stored.3 - assumeNotNull((SELECT sum(sampled) FROM conflict_buckets(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, resolution = 0))) AS unblamed,
    assumeNotNull((SELECT count() FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM operation_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND chosen('operation', operation_of(toString(op_type))))
)) AS passing,
    assumeNotNull((SELECT (count(), countIf(sample_rate = 0)) FROM settings_series(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}
))) AS switches,
    assumeNotNull((SELECT arraySort(groupArray((reason, losses, records))) FROM (
        SELECT toString(reason) AS reason, count() AS losses, sum(estimated_records) AS records
        FROM gaps(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}
) GROUP BY reason))) AS lost,
    arrayFilter(notice -> notice.1, arrayConcat([
        (beat.1 = 0 AND span.2 = 0, 'error', 'No ingester has reported under this cluster name.'),
        (beat.4 AND toUInt32(now()) > beat.1 + 60 AND {until:UInt32} >= least(beat.1, span.2), 'error',
            concat('The ingester is down. It last reported at ', clock(beat.1), '.')),
        (beat.2 = 'FAILING' AND last_moment + 60 > beat.1, 'error', concat('The ingester is failing: ', beat.3)),
        (beat.4 AND beat.5 > 60 AND last_moment + beat.5 > beat.1, 'warning',
            concat('The ingester is ', formatReadableTimeDelta(beat.5), ' behind, so the newest rows are missing.')),
        (switches.2 > 0, if(switches.2 = switches.1, 'error', 'warning'),
            concat('Profiling was off in ', if(switches.2 = switches.1, 'all', 'part'), ' of this window.')),
        (stored.1 = 0 AND span.2 > 0, 'warning',
            concat('Nothing was sampled in this window. History runs from ', clock(span.1), ' to ', clock(span.2), '.')),
        (stored.1 = 0 AND span.2 = 0 AND beat.1 > 0, 'warning',
            'Nothing has been sampled yet. Clients write their samples every 10 s, and fdbcli is not profiled.'),
        (stored.1 > 0 AND passing = 0, 'warning', 'No sampled operation passes the filters.'),
        (stored.2 > 0, 'warning', concat('The sample rate of ', toString(stored.2), ' of ', toString(stored.1),
            ' sampled operations is unknown. Estimates, rates and Load leave them out.'))],
        arrayMap(loss -> (1, 'warning', concat('History has ', toString(loss.2), if(loss.2 = 1, ' gap', ' gaps'),
            ' in this window (', loss.1, ')', if(loss.3 = 0, '', concat(', of about ', toString(loss.3),
            if(loss.3 = 1, ' record', ' records'))), '. Counts and rates are too low there.')), lost))) AS raised
SELECT notice.2 AS level, notice.3 AS message
FROM (SELECT arrayJoin(arrayConcat(raised, [
    (empty(raised), 'ok', concat(toString(stored.1), ' operations were sampled in this window, and no loss is recorded.')),
    (unblamed > 0, 'note', concat('The newest ', toString(unblamed), ' sampled conflicts are counted, but not yet ',
        'ranked by range: each waits 30 to 50 s for its winner to arrive.'))])) AS notice)
WHERE notice.1;

CREATE VIEW IF NOT EXISTS key_findings AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, (name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, (part -> concat(toString(round(100 * part, if(part < 0.1, 1, 0))), '%')) AS percent,
((total, unknown) -> if(unknown > 0, '',
    concat(', about ', toString(round(total / seconds, if(total < 10 * seconds, 1, 0))), ' a second'))) AS speed
SELECT multiIf(kind = 'scan', 'Hot range', atomic_share >= 0.5, 'Hot atomic counter', 'Hot key') AS finding,
    label, toUInt16(0) AS shape, tenant, key, end_key, operation_of_kind(kind) AS operation,
    count_share AS strength, estimated >= 1000 * active_seconds AS severe, sampled,
    concat(percent(count_share), ' of all ', toString(kind), 's', speed(estimated, unrated)) AS evidence,
    example_id, example_time
FROM key_shares(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
)
WHERE hot;

CREATE VIEW IF NOT EXISTS ascent_findings AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, (part -> concat(toString(round(100 * part, if(part < 0.1, 1, 0))), '%')) AS percent,
((total, unknown) -> if(unknown > 0, '',
    concat(', about ', toString(round(total / seconds, if(total < 10 * seconds, 1, 0))), ' a second'))) AS speed
SELECT 'Ever-increasing keys' AS finding, argMax(last_label, bucket) AS label, toUInt16(0) AS shape, tenant,
    '' AS key, '' AS end_key, 'commit' AS operation,
    sum(t.weighted) / sum(sum(t.weighted)) OVER () AS strength, sum(t.estimated) >= 1000 * seconds AS severe,
    sum(t.sampled) AS sampled,
    concat(percent(strength), ' of all writes', speed(sum(t.estimated), sum(t.unrated)), '; advances in ',
        toString(countIf(advances)), ' of ', toString(count() - 2), ' periods') AS evidence,
    toString(argMax(example, bucket)) AS example_id, max(bucket) AS example_time
FROM (
    SELECT *, row_number() OVER in_time > 2 AND low > lagInFrame(high, 2) OVER in_time AS advances FROM (
        SELECT l.pattern AS pattern, tenant, bucket, min(b.low) AS low, max(b.high) AS high,
            any(b.label) AS last_label, any(b.example) AS example, sum(b.sampled) AS sampled,
            sum(b.unrated) AS unrated, sum(b.estimated) AS estimated, sum(b.weighted) AS weighted
        FROM (
            SELECT label, tenant, step_of(k.bucket, if(seconds <= 910, 10, 300)) AS bucket, min(first_key) AS low,
                max(last_key) AS high, any(k.example_id) AS example, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted
            FROM -- Once the raw rows have expired, a bucket may reach beyond the window, and only its part counts.
(SELECT * EXCEPT (sampled, weight), sampled AS n, greatest(k.weight, 1) AS w,
    k.weight * seconds_in(bucket, width) / width AS weight
FROM key_buckets(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}
) AS k
WHERE filters_exist AND chosen('datacenter', named(datacenter)) AND chosen('operation', operation_of_kind(kind))
    AND (NOT by_label OR assumeNotNull((SELECT groupArrayInsertAt(true, label) FROM (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
 AND by_label)))[label + 1])
    AND startsWith(key, wanted['key'][1]))
 AS k
            WHERE kind = 'write' AND k.end_key = ''
            GROUP BY label, tenant, bucket) AS b
        GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
        GROUP BY pattern, tenant, bucket)
    WINDOW in_time AS (PARTITION BY pattern, tenant ORDER BY bucket)) AS t
GROUP BY pattern, tenant
QUALIFY strength >= 0.05 AND sampled >= 100 AND count() >= 5 AND countIf(advances) >= 0.8 * (count() - 2)
    AND (sum(t.unrated) > 0 OR sum(t.estimated) >= 20 * (max(bucket) - min(bucket)));

CREATE VIEW IF NOT EXISTS conflict_findings AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
    (part -> concat(toString(round(100 * part, if(part < 0.1, 1, 0))), '%')) AS percent,
((total, unknown) -> if(unknown > 0, '',
    concat(', about ', toString(round(total / seconds, if(total < 10 * seconds, 1, 0))), ' a second'))) AS speed,
    assumeNotNull((SELECT sum(n * w) FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
        WHERE committed OR error_code = 1020)) AS tried
SELECT 'Contended range' AS finding, label, toUInt16(0) AS shape, tenant, key, end_key, 'commit' AS operation,
    weighted / tried AS strength, strength >= 0.1 AS severe, sampled,
    concat(percent(strength), ' of all commits fail on it', speed(estimated, unrated)) AS evidence,
    toString(worst.2) AS example_id, worst.3 AS example_time
FROM range_conflicts(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
)
WHERE sampled >= 20 AND strength >= 0.02;

CREATE VIEW IF NOT EXISTS shape_findings AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
    (part -> concat(toString(round(100 * part, if(part < 0.1, 1, 0))), '%')) AS percent,
((total, unknown) -> if(unknown > 0, '',
    concat(', about ', toString(round(total / seconds, if(total < 10 * seconds, 1, 0))), ' a second'))) AS speed
SELECT rule.1 AS finding, label, shape, '' AS tenant, '' AS key, '' AS end_key, rule.2 AS operation,
    rule.4 / everything AS strength, rule.6 AS severe, rule.3 AS sampled,
    concat(percent(rule.4 / weighted), ' of its attempts ', rule.7) AS evidence,
    toString(rule.8.2) AS example_id, rule.8.3 AS example_time
FROM (
    SELECT any(b.shape) AS shape, argMax(b.label, b.attempts) AS label, sum(b.attempts) AS weighted,
        sum(weighted) OVER () AS everything, sumForEach(b.flagged) AS ns, sumForEach(b.weighted_flagged) AS ws,
        sum(ws[5]) OVER () / everything AS lookup_share, max(b.slow) AS slow, max(b.big) AS big,
        max(b.chain) AS chain, max(b.wide) AS wide
    FROM (
        SELECT shape, label, sum(n * w) AS attempts,
            [sum(large), sum(long), sum(serial), sum(wide_clearing), sum(directory_reading)] AS flagged,
            [sum(large * w), sum(long * w), sum(serial * w), sum(wide_clearing * w), sum(directory_reading * w)] AS weighted_flagged,
            max(slowest) AS slow, max(largest) AS big, max(most_serial) AS chain, max(most_wide) AS wide
        FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
        GROUP BY shape, label) AS b
    GLOBAL ANY LEFT JOIN (SELECT shape, description FROM shapes WHERE cluster = {cluster:String}
) AS s ON s.shape = b.shape
    GROUP BY s.description)
ARRAY JOIN [
    ('Large transactions', 'commit', ns[1], ws[1], ns[1] >= 3, big.1 >= 5e6,
        concat('write 1 MB or more, up to ', formatReadableDecimalSize(big.1)), big),
    ('Long transactions', 'get', ns[2], ws[2], ns[2] >= 5 AND ws[2] >= 0.01 * weighted, slow.1 >= 5e6,
        concat('take 2.5 s or more, up to ', toString(round(slow.1 / 1e6, 1)), ' s'), slow),
    ('Many reads in series', 'get', ns[3], ws[3], ns[3] >= 10 AND ws[3] >= 0.1 * weighted, 0,
        concat('make 20 or more reads one after another, up to ', toString(chain.1)), chain),
    ('Wide clears', 'commit', ns[4], ws[4], ns[4] >= 5, 0, 'clear a range beyond the ids of one pattern', wide),
    ('Directory lookups', 'get', ns[5], ws[5], ns[5] >= 20 AND lookup_share >= 0.1, 1,
        concat('read directory metadata, as do ', percent(lookup_share), ' of all attempts'), slow)] AS rule
WHERE rule.5;

CREATE VIEW IF NOT EXISTS label_findings AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
    (part -> concat(toString(round(100 * part, if(part < 0.1, 1, 0))), '%')) AS percent,
((total, unknown) -> if(unknown > 0, '',
    concat(', about ', toString(round(total / seconds, if(total < 10 * seconds, 1, 0))), ' a second'))) AS speed, (text -> multiIf(
    startsWith(text, '('), if(match(text, '^\\((?:"[^"\\\\]*"|-?\\d+)[,)]'),
        concat('{tuple: [', extract(text, '^\\(("[^"\\\\]*"|-?\\d+)'), ']}'), ''),
    startsWith(text, '?') OR match(text, '^[/:|.]\\?'), '',
    concat('\'', replaceAll(extract(text, '^.[^/:|?]*[/:|]?'), '\'', '\'\''), '\''))) AS stem
SELECT 'Busy unlabelled keys' AS finding, any(f.label) AS label, toUInt16(0) AS shape, '' AS tenant,
    '' AS key, '' AS end_key, '' AS operation, any(f.share) AS strength, 0 AS severe, any(f.sampled) AS sampled,
    concat(percent(strength), ' of operations on keys') AS evidence,
    toString(maxIf(e.slow, position(e.description, f.pattern) > 0).2) AS example_id,
    maxIf(e.slow, position(e.description, f.pattern) > 0).3 AS example_time, entry
FROM (
    SELECT if(endsWith(l.prefix, 'unknown)'), stem(l.pattern), '') AS entry, argMax(b.label, b.weighted) AS label,
        argMax(l.pattern, b.weighted) AS pattern, sum(b.sampled) AS sampled,
        sum(b.weighted) / sum(sum(b.weighted)) OVER () AS share
    FROM (
        SELECT label, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted
        FROM (SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM operation_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND chosen('operation', operation_of(toString(op_type))))
 WHERE label != 0 GROUP BY label) AS b
    GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
    GROUP BY entry
    QUALIFY entry != '' AND share >= 0.1 AND sampled >= 100) AS f
CROSS JOIN (
    SELECT s.description AS description, slow
    FROM (SELECT shape, max(slowest) AS slow FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
 GROUP BY shape) AS b
    GLOBAL ANY LEFT JOIN (SELECT shape, description FROM shapes WHERE cluster = {cluster:String}
) AS s ON s.shape = b.shape
) AS e
GROUP BY entry;

CREATE VIEW IF NOT EXISTS findings AS
WITH {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. '))) AS range_text,
    map('datacenter', wanted['datacenter']) AS judged
SELECT multiIf(severe, 'high', entry != '', 'low', 'medium') AS severity, finding,
    multiIf(b.shape != 0, s.description, entry != '', entry, finding = 'Ever-increasing keys',
        concat(if(tenant = '', '', concat(escaped(tenant), ': ')), l.pattern),
        range_text(tenant, key, end_key, l.directory, l.directory_length)) AS subject,
    evidence, sampled, map(
        'Hot key', 'One storage team serves this key. Cache it if it is read, or split it over several keys if it is written.',
        'Hot range', 'One storage team serves this range. Cache what the scan returns, or scan it less often.',
        'Hot atomic counter', 'Atomic writes do not conflict, but all land on one storage team. Spread the counter over several keys and add them up on reading.',
        'Ever-increasing keys', 'Every write lands on the last shard of the range. Put a hash or a bucket number before the increasing part.',
        'Contended range', 'Use an atomic operation or a snapshot read, split the key, or shorten the time between the read and the commit.',
        'Large transactions', 'Large commits delay all others, and fail at 10 MB. Split the work into commits under 1 MB.',
        'Long transactions', 'An attempt fails after 5 s. Move other work out of it, or continue in a new transaction.',
        'Many reads in series', 'Each read waits for the last. Start them together, or use one range read.',
        'Wide clears', 'A wide clear conflicts with every reader of the range and leaves work for storage servers. Clear less at a time.',
        'Directory lookups', 'All directory metadata lies on one storage team. Open each directory once and keep the subspace.',
        'Busy unlabelled keys', 'Add the entry to prefixes in the resource, so that these keys rank together.')[finding] AS advice,
    example_id, example_time, l.pattern AS pattern
FROM (
    SELECT *, '' AS entry FROM key_findings(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = judged)
    UNION ALL SELECT *, '' FROM ascent_findings(cluster = {cluster:String}, until = {until:UInt32}, filters = judged,
        since = greatest({since:UInt32}, least({until:UInt32}, toUInt32(now())) - 21600))
    UNION ALL SELECT *, '' FROM conflict_findings(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = judged)
    UNION ALL SELECT *, '' FROM shape_findings(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = judged)
    UNION ALL SELECT * FROM label_findings(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = judged)) AS b
GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
GLOBAL ANY LEFT JOIN (SELECT shape, description FROM shapes WHERE cluster = {cluster:String}
) AS s ON s.shape = b.shape
WHERE chosen('prefix', l.prefix) AND chosen('pattern', l.pattern) AND (operation = '' OR chosen('operation', operation))
    AND NOT (startsWith(finding, 'Hot') AND l.pattern IN ('(directory metadata)', '(system)'))
ORDER BY severe DESC, entry != '', strength DESC, finding, subject
LIMIT 5 BY finding;

CREATE VIEW IF NOT EXISTS shape_moments AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution
SELECT s.description AS shape, sum(b.sampled) AS sampled, sum(b.unrated) AS unrated, sum(b.weighted) AS weighted,
    sum(b.waited) AS waited, sum(b.lasted) AS lasted, sum(b.squares) AS squares, sum(b.squared_weights) AS squared_weights
FROM (
    SELECT shape, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted, sum(waiting_us * w) / 1e6 AS waited, sum(duration_us * w) / 1e6 AS lasted,
        sum(w * w * arraySum((bin, count) -> count * exp2(bin / 4), histogram.1, histogram.2)) / 1e12 AS squares,
        sum(n * w * w) AS squared_weights
    FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
    GROUP BY shape) AS b
GLOBAL ANY LEFT JOIN (SELECT shape, description FROM shapes WHERE cluster = {cluster:String}
) AS s ON s.shape = b.shape
GROUP BY s.description;

CREATE VIEW IF NOT EXISTS shape_changes AS
WITH -- The windows before and after `at`, within the stored history. The 10 s that hold `at` are in neither.
assumeNotNull((SELECT (first_second, last_second) FROM history_span(cluster = {cluster:String}))) AS span,
intDiv({at:UInt32}, 10) * 10 AS before_end,
intDiv({at:UInt32} + 9, 10) * 10 AS after_start,
((first, last) -> greatest(least(last, span.2) - greatest(first, span.1), 0)) AS held_between,
held_between(intDiv({since:UInt32}, 10) * 10, before_end) AS before_held,
held_between(after_start, intDiv({until:UInt32} + 9, 10) * 10) AS after_held,
greatest(before_held, 10) AS before_seconds, greatest(after_held, 10) AS after_seconds, -- A change counts if it is four standard errors, a factor of `factor`, and 5% of the whole.
(after - before) / nullIf(sqrt(variance), 0) AS sigmas,
multiIf(
    before IS NULL OR after IS NULL, 'rate unknown',
    greatest(sampled_before, sampled_after) < 30, 'too few samples',
    ifNull(abs(sigmas), 0) < 4 OR abs(impact) < 0.05 OR greatest(after, before) < factor * least(after, before), 'same',
    after > before, 'worse', 'better') AS judgement, 1.5 AS factor
SELECT measure, subject, before, after, impact, sigmas, sampled_before, sampled_after,
    multiIf(least(all_before, all_after) < 30, 'too few samples',
        sampled_before = 0, if(sampled_after * all_before >= 10 * all_after, 'new', 'too few samples'),
        sampled_after = 0, if(sampled_before * all_after >= 10 * all_before, 'gone', 'too few samples'),
        judgement) AS verdict,
    row_number() OVER (PARTITION BY measure ORDER BY subject != '(all)', abs(impact) DESC, subject) - 1 AS place
FROM (
    SELECT subject, m.1 AS measure, m.2 AS before, m.3 AS after, m.4 AS variance, m.5 AS impact,
        toUInt64(b[1]) AS sampled_before, toUInt64(a[1]) AS sampled_after, all_before, all_after
    FROM (
        SELECT subject, arrayResize(sumForEachIf(moments, NOT late), 7) AS b, arrayResize(sumForEachIf(moments, late), 7) AS a,
            max(greatest(b[4] / before_seconds, a[4] / after_seconds)) OVER () AS whole_load,
            max(a[5]) OVER () AS whole_time, max(b[1]) OVER () AS all_before, max(a[1]) OVER () AS all_after
        FROM (
            SELECT false AS late, * FROM shape_moments(cluster = {cluster:String}, since = {since:UInt32}, until = before_end, filters = {filters:Map(String, Array(String))}
)
            UNION ALL SELECT true, * FROM shape_moments(cluster = {cluster:String}, since = after_start, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
))
        ARRAY JOIN [shape, '(all)'] AS subject,
            arrayWithConstant(2, [toFloat64(sampled), toFloat64(unrated), weighted, waited, lasted, squares, squared_weights]) AS moments
        GROUP BY subject)
    ARRAY JOIN [
        ('load', if(b[2] > 0.05 * b[1], NULL, b[4] / before_seconds), if(a[2] > 0.05 * a[1], NULL, a[4] / after_seconds),
            b[6] / pow(before_seconds, 2) + a[6] / pow(after_seconds, 2),
            (a[4] / after_seconds - b[4] / before_seconds) / whole_load),
        ('latency', b[5] / b[3], a[5] / a[3],
            greatest(b[6] - pow(b[5] / b[3], 2) * b[7], 0) / pow(b[3], 2) + greatest(a[6] - pow(a[5] / a[3], 2) * a[7], 0) / pow(a[3], 2),
            (a[5] - a[3] * b[5] / b[3]) / greatest(whole_time, a[3] * b[5] / b[3]))] AS m
    WHERE measure = 'load' OR least(sampled_before, sampled_after) >= 30)
ORDER BY measure DESC, subject = '(all)', impact DESC, subject;

CREATE VIEW IF NOT EXISTS conflict_changes AS
WITH intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
intDiv(window_start + 299, 300) * 300 AS fives_start,
if(resolution % 300 = 0, intDiv(window_end, 300) * 300, 0) AS fives_end,
intDiv(window_start + 3599, 3600) * 3600 AS hours_start,
if(resolution % 3600 = 0, intDiv(window_end, 3600) * 3600, 0) AS hours_end,
greatest(window_end - window_start, 10) AS seconds,
[10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 604800] AS steps,
toUInt32(roundDown(intDiv(seconds, 100), steps)) AS chart_step,
toUInt32(steps[least(indexOf(steps, roundDown(intDiv(seconds, 23), steps)) + 1, length(steps))]) AS trend_step,
((at, size) -> toDateTime(intDiv(toUInt32(at), size) * size, 'UTC')) AS step_of,
((at, size) -> greatest(least(toInt64(at) + size, window_end) - greatest(toInt64(at), window_start), 1)) AS seconds_in, {filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'key', 'debug_id')))) >= 0 AS filters_exist,
(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind, 0 AS resolution,
assumeNotNull((SELECT (first_second, last_second) FROM history_span(cluster = {cluster:String}))) AS span,
intDiv({at:UInt32}, 10) * 10 AS before_end,
intDiv({at:UInt32} + 9, 10) * 10 AS after_start,
((first, last) -> greatest(least(last, span.2) - greatest(first, span.1), 0)) AS held_between,
held_between(intDiv({since:UInt32}, 10) * 10, before_end) AS before_held,
held_between(after_start, intDiv({until:UInt32} + 9, 10) * 10) AS after_held,
greatest(before_held, 10) AS before_seconds, greatest(after_held, 10) AS after_seconds, -- A change counts if it is four standard errors, a factor of `factor`, and 5% of the whole.
(after - before) / nullIf(sqrt(variance), 0) AS sigmas,
multiIf(
    before IS NULL OR after IS NULL, 'rate unknown',
    greatest(sampled_before, sampled_after) < 30, 'too few samples',
    ifNull(abs(sigmas), 0) < 4 OR abs(impact) < 0.05 OR greatest(after, before) < factor * least(after, before), 'same',
    after > before, 'worse', 'better') AS judgement, 1.5 AS factor,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. '))) AS range_text,
    assumeNotNull((SELECT sum(n * w) FROM -- An attempt passes the filter of operations if it made one of them.
(SELECT * EXCEPT sampled, -- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
 FROM shape_rollup
WHERE -- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
 AND filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN (SELECT label FROM (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
))
 AND (empty(wanted['shape']) OR shape GLOBAL IN (
    SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR shape GLOBAL IN (SELECT shape FROM shapes WHERE cluster = {cluster:String}
            AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) ')))))
        WHERE committed OR error_code = 1020)) / (before_seconds + after_seconds) AS tried
SELECT 'conflicts' AS measure,
    if(whole, '(all)', range_text(tenant, key, end_key, l.directory, l.directory_length)) AS subject,
    before, after, impact, sigmas, sampled_before, sampled_after, judgement AS verdict,
    escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT whole, if(whole, '', r.tenant) AS tenant, if(whole, '', r.key) AS key, if(whole, '', r.end_key) AS end_key,
        max(r.label) AS label, sumIf(sampled, NOT late) AS sampled_before, sumIf(sampled, late) AS sampled_after,
        if(sumIf(unrated, NOT late) > 0.05 * sampled_before, NULL, sumIf(weighted, NOT late) / before_seconds) AS before,
        if(sumIf(unrated, late) > 0.05 * sampled_after, NULL, sumIf(weighted, late) / after_seconds) AS after,
        sum(r.variance / pow(if(late, after_seconds, before_seconds), 2)) AS variance,
        sum(weighted / if(late, after_seconds, -before_seconds)) / tried AS impact
    FROM (
        SELECT false AS late, * FROM range_conflicts(cluster = {cluster:String}, since = {since:UInt32}, until = before_end, filters = {filters:Map(String, Array(String))}
)
        UNION ALL SELECT true, * FROM range_conflicts(cluster = {cluster:String}, since = after_start, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
)) AS r
    ARRAY JOIN [false, true] AS whole
    GROUP BY whole, tenant, key, end_key
    QUALIFY whole OR abs(impact) >= 0.05
        OR row_number() OVER (ORDER BY whole, abs(impact) DESC, tenant, key, end_key) <= {top:UInt32}) AS b
GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
ORDER BY whole, impact DESC, subject;

CREATE VIEW IF NOT EXISTS key_changes AS
WITH -- The windows before and after `at`, within the stored history. The 10 s that hold `at` are in neither.
assumeNotNull((SELECT (first_second, last_second) FROM history_span(cluster = {cluster:String}))) AS span,
intDiv({at:UInt32}, 10) * 10 AS before_end,
intDiv({at:UInt32} + 9, 10) * 10 AS after_start,
((first, last) -> greatest(least(last, span.2) - greatest(first, span.1), 0)) AS held_between,
held_between(intDiv({since:UInt32}, 10) * 10, before_end) AS before_held,
held_between(after_start, intDiv({until:UInt32} + 9, 10) * 10) AS after_held,
greatest(before_held, 10) AS before_seconds, greatest(after_held, 10) AS after_seconds, -- A change counts if it is four standard errors, a factor of `factor`, and 5% of the whole.
(after - before) / nullIf(sqrt(variance), 0) AS sigmas,
multiIf(
    before IS NULL OR after IS NULL, 'rate unknown',
    greatest(sampled_before, sampled_after) < 30, 'too few samples',
    ifNull(abs(sigmas), 0) < 4 OR abs(impact) < 0.05 OR greatest(after, before) < factor * least(after, before), 'same',
    after > before, 'worse', 'better') AS judgement, 2 AS factor,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. '))) AS range_text
SELECT concat(toString(kind), ' share') AS measure,
    range_text(tenant, key, end_key, l.directory, l.directory_length) AS subject,
    before, after, impact, sigmas, sampled_before, sampled_after,
    multiIf(least(all_before, all_after) < 100, 'too few samples',
        judgement = 'worse' AND NOT busier, 'same', judgement) AS verdict,
    escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT kind, tenant, key, end_key, max(k.label) AS label, max(hot) AS ever_hot, grouping(key) AS whole,
        sumIf(weighted, late) / after_seconds >= 1.5 * sumIf(weighted, NOT late) / before_seconds AS busier,
        sumIf(sampled, NOT late) AS sampled_before, sumIf(sampled, late) AS sampled_after,
        max(maxIf(all_sampled, NOT late)) OVER (PARTITION BY kind) AS all_before,
        max(maxIf(all_sampled, late)) OVER (PARTITION BY kind) AS all_after,
        sumIf(count_share, NOT late) AS before, sumIf(count_share, late) AS after, after - before AS impact,
        (before + after) / 2 * (1 / greatest(all_before, 1) + 1 / greatest(all_after, 1)) AS variance
    FROM (
        SELECT false AS late, * FROM key_shares(cluster = {cluster:String}, since = {since:UInt32}, until = before_end, filters = {filters:Map(String, Array(String))}
)
        UNION ALL SELECT true, * FROM key_shares(cluster = {cluster:String}, since = after_start, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
)) AS k
    GROUP BY GROUPING SETS ((kind, tenant, key, end_key), (kind))
    HAVING whole OR ever_hot
    QUALIFY NOT whole) AS b
GLOBAL ANY LEFT JOIN (SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0)
) AS l ON l.label = b.label
ORDER BY impact DESC, subject, measure;

CREATE VIEW IF NOT EXISTS change_notices AS
WITH -- The windows before and after `at`, within the stored history. The 10 s that hold `at` are in neither.
assumeNotNull((SELECT (first_second, last_second) FROM history_span(cluster = {cluster:String}))) AS span,
intDiv({at:UInt32}, 10) * 10 AS before_end,
intDiv({at:UInt32} + 9, 10) * 10 AS after_start,
((first, last) -> greatest(least(last, span.2) - greatest(first, span.1), 0)) AS held_between,
held_between(intDiv({since:UInt32}, 10) * 10, before_end) AS before_held,
held_between(after_start, intDiv({until:UInt32} + 9, 10) * 10) AS after_held,
greatest(before_held, 10) AS before_seconds, greatest(after_held, 10) AS after_seconds
SELECT * FROM (
    SELECT * FROM notices(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = {filters:Map(String, Array(String))}
)
    UNION ALL
    SELECT 'warning', concat('History covers only ', toString(held), ' of the ', toString(asked), ' seconds ', side,
        ' the release. Rates are taken over that part.')
    FROM system.one
    ARRAY JOIN ['before', 'after'] AS side, [before_held, after_held] AS held,
        [{at:UInt32} - {since:UInt32}, {until:UInt32} - {at:UInt32}] AS asked
    WHERE held + 30 < asked)
ORDER BY indexOf(['error', 'warning', 'ok', 'note'], level), message;

CREATE VIEW IF NOT EXISTS heartbeat_silence AS
SELECT cluster, min(i.silence) AS silence FROM ingesters(at = {at:UInt32}) AS i
WHERE live AND state != 'STANDBY'
GROUP BY cluster;

CREATE VIEW IF NOT EXISTS buffer_lag AS
SELECT cluster, argMax(lag / greatest(lag + headroom, 1), heard_at) AS lag_share FROM ingesters(at = {at:UInt32})
WHERE live AND state != 'STANDBY' AND silence < 120 AND headroom IS NOT NULL
GROUP BY cluster;

CREATE VIEW IF NOT EXISTS recent_losses AS
SELECT cluster, reason, count() AS losses FROM history_gaps
WHERE recorded_at > toDateTime({at:UInt32} - 900) AND recorded_at <= toDateTime({at:UInt32})
GROUP BY cluster, reason;

CREATE VIEW IF NOT EXISTS recent_conflict_share AS
WITH sampled * greatest(if(sample_rate > 0, 1 / sample_rate, 0), 1) AS weighted
SELECT cluster, sumIf(weighted, error_code = 1020) / sum(weighted) AS conflict_share FROM shape_rollup
WHERE step = 10 AND bucket >= toDateTime({at:UInt32} - 360) AND bucket < toDateTime({at:UInt32} - 60)
    AND (committed OR error_code = 1020)
GROUP BY cluster
HAVING sum(sampled) >= 100;

CREATE VIEW IF NOT EXISTS new_hot_keys AS
WITH -- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable,
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. '))) AS range_text, 300 AS active_seconds,
    if(sample_rate > 0, 1 / sample_rate, 0)
 AS weight, greatest(weight, 1) AS w
SELECT b.cluster AS cluster, toString(kind) AS kind,
    range_text(tenant, key, end_key, l.directory, l.directory_length) AS key_text, count_share
FROM (
    SELECT cluster, kind, tenant, key, end_key, maxIf(k.label, late) AS label, sumIf(n, late) AS sampled,
        sumIf(n, late AND weight = 0) AS unrated, sumIf(n * weight, late) AS estimated,
        sumIf(n * w, late) / max(sumIf(n * w, late)) OVER peers AS count_share,
        sumIf(n * w, NOT late) / max(sumIf(n * w, NOT late)) OVER peers AS usual_share,
        max(sumIf(n, NOT late)) OVER peers AS earlier, grouping(key) AS whole
    FROM (
        SELECT true AS late, false AS pooled, cluster, kind, tenant, key, end_key, label, sample_rate, toUInt64(1) AS n
        FROM key_accesses
        WHERE start_time >= toDateTime({at:UInt32} - 360) AND start_time < toDateTime({at:UInt32} - 60)
        UNION ALL
        SELECT false, pooled, cluster, kind, tenant, if(pooled, '', key), if(pooled, '', end_key), label, sample_rate, sampled
        FROM key_rollup
        WHERE bucket >= toDateTime({at:UInt32} - 88200) AND bucket < toDateTime({at:UInt32} - 2100)) AS k
    GROUP BY GROUPING SETS ((cluster, kind, pooled, tenant, key, end_key), (cluster, kind))
    HAVING whole OR sampled >= 100
    WINDOW peers AS (PARTITION BY cluster, kind)
    QUALIFY NOT whole AND -- A hot key has 5% of the accesses of its kind, 100 samples, and 20 accesses a second while in use.
(count_share >= 0.05 AND sampled >= 100 AND (unrated > 0 OR estimated >= 20 * active_seconds))
 AND earlier >= 100 AND count_share >= 2 * usual_share) AS b
GLOBAL ANY LEFT JOIN labels AS l ON l.cluster = b.cluster AND l.label = b.label;
