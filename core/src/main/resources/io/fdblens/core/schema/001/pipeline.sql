-- The manifest of each cluster's newest batch that is in every table. It never expires.
CREATE TABLE IF NOT EXISTS checkpoints{{local}} (
    cluster LowCardinality(String),
    batch UInt64,
    manifest String
) ENGINE = {{#engine}}ReplacingMergeTree(batch){{/engine}}
ORDER BY cluster
SETTINGS {{> ../parts/table_settings}};

CREATE TABLE IF NOT EXISTS history_gaps{{local}} (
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
) ENGINE = {{#engine}}MergeTree{{/engine}}
ORDER BY (cluster, from_time)
TTL expires
SETTINGS {{> ../parts/table_settings}};

-- One row for each change. The last one is still in force, so none expires.
CREATE TABLE IF NOT EXISTS profiling_settings{{local}} (
    cluster LowCardinality(String),
    batch UInt64,
    event_time DateTime64(3, 'UTC'),
    version Int64,
    sample_rate Nullable(Float64) COMMENT '0 if off, NULL if unknown',
    size_limit Nullable(Int64) COMMENT '-1 if there is none, NULL if unknown'
) ENGINE = {{#engine}}MergeTree{{/engine}}
ORDER BY (cluster, event_time)
SETTINGS {{> ../parts/table_settings}};

-- Each ingester writes one every 10 s. The time is the server's.
CREATE TABLE IF NOT EXISTS heartbeats{{local}} (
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
) ENGINE = {{#engine}}MergeTree{{/engine}}
PARTITION BY toYYYYMM(event_time)
ORDER BY (cluster, event_time)
TTL toDateTime(event_time) + INTERVAL 90 DAY;
