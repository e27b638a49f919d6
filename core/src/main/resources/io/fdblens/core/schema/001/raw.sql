-- One row for each attempt, and one more for each batch, which holds its manifest and has shape 0.
-- A batch commits by one insert into this table. Every other table is derived from it.
-- Arrays that share a first word are parallel. An empty end key stands for a single key.
CREATE TABLE IF NOT EXISTS attempts{{local}} (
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

    op_type Array({{> ../parts/op_type}}) CODEC(ZSTD),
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

    mutation_type Array({{> ../parts/mutation_type}}) CODEC(ZSTD) TTL details_expire,
    mutation_label Array(UInt16) CODEC(ZSTD) TTL details_expire,
    mutation_key Array(String) CODEC(ZSTD) TTL details_expire,
    mutation_end Array(String) CODEC(ZSTD) TTL details_expire,
    mutation_size Array(UInt32) CODEC(ZSTD) TTL details_expire,
    mutation_value Array(String) CODEC(ZSTD) TTL details_expire,
    mutation_is_range Array(Bool) COMMENT 'It stands for a write conflict range too' CODEC(ZSTD) TTL details_expire,

    other_read_label Array(UInt16) COMMENT 'Read conflict ranges that repeat no operation' CODEC(ZSTD) TTL details_expire,
    other_read_begin Array(String) CODEC(ZSTD) TTL details_expire,
    other_read_end Array(String) CODEC(ZSTD) TTL details_expire,
    -- The flags expire before the operations do, and are then an empty array.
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
) ENGINE = {{#engine}}MergeTree{{/engine}}
PARTITION BY day
ORDER BY (cluster, batch, start_time)
TTL expires
-- Batches arrive in order, so a merge only recompresses them: do it seldom.
SETTINGS merge_selector_base = 12, max_bytes_to_merge_at_max_space_in_pool = 2000000000,
    string_serialization_version = 'single_stream',
    {{> ../parts/table_settings}};

-- One row for each attempt that failed with 1020, written once its winner has had time to arrive.
CREATE TABLE IF NOT EXISTS blames{{local}} (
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
) ENGINE = {{#engine}}MergeTree{{/engine}}
PARTITION BY day
ORDER BY (cluster, event_time)
TTL expires
SETTINGS {{> ../parts/table_settings}};

-- The names behind the numbers in `label` and `shape` columns. An id's newest row holds, so a
-- pattern that becomes more general is renamed in all of history at once. The ingester restores
-- what it has learned from the definitions.
CREATE TABLE IF NOT EXISTS names{{local}} (
    cluster LowCardinality(String),
    kind Enum8('pattern' = 1, 'label' = 2, 'shape' = 3),
    id UInt16,
    batch UInt64,
    name String CODEC(ZSTD),
    prefix String CODEC(ZSTD),
    directory String CODEC(ZSTD),
    directory_length UInt16,
    definition String CODEC(ZSTD)
) ENGINE = {{#engine}}ReplacingMergeTree(batch){{/engine}}
ORDER BY (cluster, kind, id)
SETTINGS {{> ../parts/table_settings}};
