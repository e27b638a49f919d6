-- Where keys lie and how busy each storage server is. A server is known by the first half of its id, as in
-- FoundationDB's status. The rows of these tables may be written twice, and no view counts them twice.

-- One row for each range of keys and each stay on a team of servers. Later rows end the stay or put off its
-- expiry, and are merged into the first, so readers group by `id` and `from_time`.
CREATE TABLE IF NOT EXISTS shard_history (
    cluster LowCardinality(String),
    id Int64 COMMENT 'A hash of the tenant and both keys',
    from_time DateTime('UTC') CODEC(ZSTD),
    to_time SimpleAggregateFunction(min, DateTime('UTC')) COMMENT 'The greatest time, while it lasts' CODEC(ZSTD),
    seen_at SimpleAggregateFunction(max, DateTime('UTC')) CODEC(ZSTD),
    expires SimpleAggregateFunction(max, DateTime) CODEC(ZSTD),
    tenant SimpleAggregateFunction(max, String) CODEC(ZSTD),
    begin_key SimpleAggregateFunction(max, String) CODEC(ZSTD),
    end_key SimpleAggregateFunction(max, String) COMMENT 'Empty if the keys were erased' CODEC(ZSTD),
    servers SimpleAggregateFunction(max, Array(UInt64)) COMMENT 'Empty if masking hides which' CODEC(ZSTD)
) ENGINE = AggregatingMergeTree
ORDER BY (cluster, id, from_time)
TTL toDateTime(expires)
COMMENT 'fdblens';

-- A row whenever a server's description changes, and at least daily.
CREATE TABLE IF NOT EXISTS server_history (
    cluster LowCardinality(String),
    server UInt64,
    from_time DateTime('UTC'),
    expires DateTime,
    address String COMMENT 'Empty if the status has never listed the server',
    locality Map(String, String),
    shard_share Float64 COMMENT 'The share of all shards that it has a replica of',
    even_share Float64 COMMENT 'The mean of that over all servers'
) ENGINE = MergeTree
ORDER BY (cluster, server, from_time)
TTL expires
COMMENT 'fdblens';

-- What the cluster itself counted in the `seconds` before `event_time`: a row for each storage server, and one
-- for the whole cluster, whose `server` is 0.
CREATE TABLE IF NOT EXISTS load_history (
    cluster LowCardinality(String),
    event_time DateTime('UTC') CODEC(Delta, ZSTD),
    server UInt64 CODEC(ZSTD),
    expires DateTime CODEC(Delta, ZSTD),
    seconds Float32 CODEC(ZSTD),
    started Float32 COMMENT 'Read versions given at default and batch priority' CODEC(ZSTD),
    committed Float32 CODEC(ZSTD),
    queries Float32 CODEC(ZSTD),
    read_bytes Float32 CODEC(ZSTD),
    mutations Float32 CODEC(ZSTD),
    write_bytes Float32 CODEC(ZSTD),
    cpu Float32 COMMENT 'In cores. This and the next two are as of event_time' CODEC(ZSTD),
    disk_busy Float32 CODEC(ZSTD),
    queue_bytes Float32 CODEC(ZSTD)
) ENGINE = MergeTree
PARTITION BY toYYYYMM(event_time)
ORDER BY (cluster, server, event_time)
TTL expires
COMMENT 'fdblens';
