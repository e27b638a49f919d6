-- A migration may be interrupted, repeated, or run by two processes at once, so each statement must
-- be safe to run again. Between this file and 002/attempts.sql, the tables that `summaries` replaces
-- are moved into it by the other files in 002/.

-- All that is derived from `attempts`. A batch's whole summary is one insert, and so one part, which
-- ClickHouse stores entirely or not at all. A row uses the columns of its kind and leaves the others
-- zero; views/summaries.sql gives each kind a view with its own column names. Rows that agree in the
-- sorting key are merged into one, so readers must always add rows up.
CREATE TABLE IF NOT EXISTS summaries (
    cluster LowCardinality(String),
    kind Enum8('checkpoint' = 1, 'gap' = 2, 'settings' = 3, 'name' = 4, 'operation' = 10, 'mutation' = 11,
        'attempt' = 12, 'conflict' = 13, 'symptom' = 14, 'start' = 15, 'blame' = 20,
        'read' = 31, 'scan' = 32, 'write' = 33) CODEC(ZSTD),
    step UInt16 COMMENT 'The width of the bucket in seconds. Read one step at a time' CODEC(ZSTD),
    bucket DateTime('UTC') CODEC(Delta, ZSTD),
    label UInt32 CODEC(ZSTD),
    shape UInt32 CODEC(ZSTD),
    name UInt32 CODEC(ZSTD),
    code UInt8 COMMENT 'Type of operation or mutation, flags of an attempt, symptom, kind of contention, or pool of keys' CODEC(ZSTD),
    error_code UInt16 CODEC(ZSTD),
    priority UInt8 CODEC(ZSTD),
    datacenter LowCardinality(String) CODEC(ZSTD),
    sample_rate Float64 COMMENT '0 if unknown' CODEC(ZSTD),
    tenant String CODEC(ZSTD),
    key String CODEC(ZSTD),
    end_key String CODEC(ZSTD),
    winner_shape UInt32 CODEC(ZSTD),
    winner_name UInt32 CODEC(ZSTD),
    id String COMMENT 'Keeps apart the rows that must not merge' CODEC(ZSTD),

    month UInt32 COMMENT 'Of ingestion. Rows from schema 1 have the number of their table instead' CODEC(ZSTD),
    batch SimpleAggregateFunction(max, UInt64) CODEC(ZSTD),
    expires SimpleAggregateFunction(max, DateTime) CODEC(ZSTD),
    details_expire SimpleAggregateFunction(min, DateTime) COMMENT 'When the raw rows behind it begin to expire' CODEC(ZSTD),

    sampled SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    events SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    bytes SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    time_us SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    max_us SimpleAggregateFunction(max, UInt32) CODEC(T64, ZSTD),
    histogram SimpleAggregateFunction(sumMap, Tuple(Array(UInt16), Array(UInt64)))
        COMMENT 'Bin 0 is zero, and bin b holds the microseconds from 2^((b - 1) / 8) up to 2^(b / 8)' CODEC(ZSTD),
    waiting_us SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    reads SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    serial_reads SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    mutation_count SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    write_bytes SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    -- Each names the attempt with the greatest value: the value, its id and its start.
    slowest SimpleAggregateFunction(max, Tuple(UInt32, FixedString(16), DateTime('UTC'))) CODEC(ZSTD),
    largest SimpleAggregateFunction(max, Tuple(UInt32, FixedString(16), DateTime('UTC'))) CODEC(ZSTD),
    most_read SimpleAggregateFunction(max, Tuple(UInt32, FixedString(16), DateTime('UTC'))) CODEC(ZSTD),

    text SimpleAggregateFunction(max, String) COMMENT 'The key as a template reads it, or empty' CODEC(ZSTD),
    atomics SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    keys SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    first_key SimpleAggregateFunction(min, String) CODEC(ZSTD),
    last_key SimpleAggregateFunction(max, String) CODEC(ZSTD),
    -- The access that stands for a pool: a random number, then its label, shape, name, tenant, key and
    -- end key. The number is exponential, at a rate of the pool's count, so that the least of merged
    -- rows is still drawn evenly from all their accesses.
    drawn SimpleAggregateFunction(min, Tuple(Float32, UInt32, UInt32, UInt32, String, String, String)) CODEC(ZSTD),

    -- The attempts that lost a conflict on the row's range: each one's id, the time of its commit, its
    -- duration, its debug identifier and its winner's id. A row for each would be most of the table.
    losers SimpleAggregateFunction(groupArrayArray, Array(Tuple(String, DateTime64(6, 'UTC'), UInt32, String, String))) CODEC(ZSTD),

    document SimpleAggregateFunction(max, Tuple(UInt64, String)) COMMENT 'A sequence number and JSON. The greatest holds' CODEC(ZSTD)
) ENGINE = AggregatingMergeTree
PARTITION BY month
PRIMARY KEY (cluster, kind, step, bucket)
ORDER BY (cluster, kind, step, bucket, label, shape, name, code, error_code, priority, datacenter, sample_rate,
    tenant, key, end_key, winner_shape, winner_name, id)
TTL toDateTime(expires)
SETTINGS non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = '',
    string_serialization_version = 'single_stream', min_bytes_for_wide_part = 100000000
COMMENT 'fdblens';
