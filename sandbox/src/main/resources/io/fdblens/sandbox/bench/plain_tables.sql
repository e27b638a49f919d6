-- The plain layout: a row for each event, mutation and conflict range, and no rollups.
CREATE TABLE operations (
    event_time DateTime64(3, 'UTC') CODEC(Delta, ZSTD),
    cluster LowCardinality(String),
    key_prefix LowCardinality(String),
    transaction_id FixedString(16),
    event_seq UInt16,
    sample_rate Float32,
    op_type LowCardinality(String),
    datacenter LowCardinality(String),
    key String CODEC(ZSTD(3)),
    end_key String CODEC(ZSTD(3)),
    latency Float64 CODEC(Gorilla, ZSTD),
    size UInt32,
    error_code UInt16,
    read_version Int64,
    commit_version Int64
) ENGINE = ReplacingMergeTree
PARTITION BY toDate(event_time)
ORDER BY (cluster, key_prefix, op_type, event_time, transaction_id, event_seq);

CREATE TABLE mutations (
    event_time DateTime64(3, 'UTC') CODEC(Delta, ZSTD),
    cluster LowCardinality(String),
    key_prefix LowCardinality(String),
    transaction_id FixedString(16),
    event_seq UInt16,
    sample_rate Float32,
    mutation_seq UInt32,
    mutation_type LowCardinality(String),
    key String CODEC(ZSTD(3)),
    end_key String CODEC(ZSTD(3)),
    value_size UInt32
) ENGINE = ReplacingMergeTree
PARTITION BY toDate(event_time)
ORDER BY (cluster, key_prefix, key, event_time, transaction_id, event_seq, mutation_seq);

CREATE TABLE conflict_ranges (
    event_time DateTime64(3, 'UTC') CODEC(Delta, ZSTD),
    cluster LowCardinality(String),
    key_prefix LowCardinality(String),
    transaction_id FixedString(16),
    event_seq UInt16,
    sample_rate Float32,
    range_seq UInt32,
    kind LowCardinality(String),
    begin_key String CODEC(ZSTD(3)),
    end_key String CODEC(ZSTD(3))
) ENGINE = ReplacingMergeTree
PARTITION BY toDate(event_time)
ORDER BY (cluster, key_prefix, kind, event_time, transaction_id, event_seq, range_seq);
