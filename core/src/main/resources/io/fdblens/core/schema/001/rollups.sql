-- Rollups hold whole counts beside the rate that they were sampled at, so they add up exactly in
-- any order. A histogram maps bins to counts: bin 0 is zero, and bin b holds the microseconds from
-- 2^((b - 1) / 8) up to 2^(b / 8).

CREATE TABLE IF NOT EXISTS operation_rollup{{local}} (
    {{> ../parts/rollup_columns}},
    op_type {{> ../parts/op_type}} CODEC(ZSTD),
    error_code UInt16 CODEC(ZSTD),
    bytes SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    latency_us SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    max_latency_us SimpleAggregateFunction(max, UInt32) CODEC(T64, ZSTD),
    histogram SimpleAggregateFunction(sumMap, Tuple(Array(UInt16), Array(UInt64))) CODEC(ZSTD)
) {{> ../parts/rollup_engine}}
ORDER BY (cluster, step, bucket, label, op_type, error_code, datacenter, sample_rate)
SETTINGS {{> ../parts/table_settings}};

-- Committed mutations only.
CREATE TABLE IF NOT EXISTS mutation_rollup{{local}} (
    {{> ../parts/rollup_columns}},
    mutation_type {{> ../parts/mutation_type}} CODEC(ZSTD),
    bytes SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD)
) {{> ../parts/rollup_engine}}
ORDER BY (cluster, step, bucket, label, mutation_type, datacenter, sample_rate)
SETTINGS {{> ../parts/table_settings}};

-- The tuples name the extreme attempt: its value, its id and its start. They are all zero where no
-- attempt has the property.
CREATE TABLE IF NOT EXISTS shape_rollup{{local}} (
    {{> ../parts/rollup_columns}},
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
) {{> ../parts/rollup_engine}}
ORDER BY (cluster, step, bucket, shape, label, committed, error_code, datacenter, sample_rate)
SETTINGS {{> ../parts/table_settings}};

CREATE TABLE IF NOT EXISTS conflict_rollup{{local}} (
    {{> ../parts/rollup_columns}},
    tenant String CODEC(ZSTD),
    begin_key String CODEC(ZSTD),
    end_key String CODEC(ZSTD),
    shape UInt16 CODEC(ZSTD),
    winner_shape UInt16 CODEC(ZSTD),
    wasted_us SimpleAggregateFunction(sum, UInt64) CODEC(T64, ZSTD),
    costliest SimpleAggregateFunction(max, Tuple(UInt32, FixedString(16), DateTime('UTC'))) CODEC(ZSTD)
) {{> ../parts/rollup_engine}}
ORDER BY (cluster, step, bucket, label, tenant, begin_key, end_key, shape, winner_shape, datacenter, sample_rate)
SETTINGS {{> ../parts/table_settings}};

-- Key traffic in buckets of five minutes. A key with 0.2% or more of a bucket's accesses has a row
-- of its own. The others are pooled, and `key` is then one of the pool, drawn in proportion to its
-- accesses, so that sums over regions of the key space are unbiased and totals are exact.
CREATE TABLE IF NOT EXISTS key_rollup{{local}} (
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
) ENGINE = {{#engine}}MergeTree{{/engine}}
PARTITION BY month
ORDER BY (cluster, kind, pooled, bucket)
TTL expires
SETTINGS {{> ../parts/table_settings}};
