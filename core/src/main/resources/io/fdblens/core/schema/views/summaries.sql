-- One view for each kind of row in `summaries`. ClickHouse may cast a code to its enum before it has
-- chosen the rows of the kind, so each cast must accept the other kinds too. Rollups hold whole counts beside the rate that they
-- were sampled at, so they add up exactly in any order. Each is kept at steps of 10 s, 5 minutes and an hour.

-- Events, each at its own start. `later_fetches` are those among them that continue a scan. `operation` is
-- the same whether it succeeded or failed.
CREATE OR REPLACE VIEW operation_summary AS
SELECT {{> ../parts/rollup_columns}},
    CAST(if(kind = 'operation', code, 0) AS Enum8('get_version' = 0, 'get' = 1, 'get_range' = 2, 'commit' = 3,
          'error_get' = 4, 'error_get_range' = 5, 'error_commit' = 6)) AS op_type,
    replaceOne(toString(op_type), 'error_', '') AS operation, error_code,
    events AS later_fetches, bytes, time_us AS latency_us, max_us AS max_latency_us, histogram
FROM summaries WHERE kind = 'operation';

-- Committed mutations, at the start of their commit.
CREATE OR REPLACE VIEW mutation_summary AS
SELECT {{> ../parts/rollup_columns}},
    CAST(if(kind = 'mutation', code, 0) AS Enum8('set' = 0, 'clear' = 1, 'add' = 2, 'and' = 6, 'or' = 7, 'xor' = 8, 'append_if_fits' = 9,
          'max' = 12, 'min' = 13, 'set_versionstamped_key' = 14, 'set_versionstamped_value' = 15,
          'byte_min' = 16, 'byte_max' = 17, 'compare_and_clear' = 20, 'other' = 63)) AS mutation_type, bytes
FROM summaries WHERE kind = 'mutation';

-- Attempts, at their start.
CREATE OR REPLACE VIEW shape_summary AS
SELECT {{> ../parts/rollup_columns}},
    bitTest(code, 0) AS committed, bitTest(code, 1) AS made_get, bitTest(code, 2) AS made_get_range,
    error_code, time_us AS duration_us, waiting_us, histogram, reads, serial_reads, bytes AS read_bytes, mutation_count, write_bytes,
    slowest, largest, most_read
FROM summaries WHERE kind = 'attempt';

-- Attempts with a symptom, at their start; the class SymptomRows defines each. Large values are counted
-- one by one, and so are large scans, which have their range.
-- `lost_us` is the time that the symptom took, and `waiting_us` the part of a
-- long attempt's that was not idle. `worst` has the greatest bytes, reads or time, by the symptom.
CREATE OR REPLACE VIEW symptom_summary AS
SELECT {{> ../parts/rollup_columns}},
    ['Large transactions', 'Long transactions', 'Many reads in series', 'Wide clears', 'Directory lookups', 'Large scans',
        'Idle in transaction', 'Slow read versions', 'Slow reads', 'Slow commits', 'Failing attempts', 'Large values'][code] AS symptom,
    error_code, key, end_key, text, time_us AS lost_us, waiting_us, bytes, largest AS worst
FROM summaries WHERE kind = 'symptom';

-- Blamed conflicts, at their failed commit. A winner's shape is 0 if none was sampled. The class
-- Contention explains `contention`, which is empty in rows of schema 1.
CREATE OR REPLACE VIEW conflict_summary AS
SELECT {{> ../parts/rollup_columns}},
    key AS begin_key, end_key, text, winner_shape, winner_name,
    ['update', 'queue', 'append', 'read', 'scan'][code] AS contention, time_us AS wasted_us, slowest AS costliest
FROM summaries WHERE kind = 'conflict';

-- Key accesses at their attempt's start. All are in buckets of five minutes, and those of attempts
-- that are marked keys_summarised are in buckets of 10 s too. A busy key has rows of its own. The
-- others are pooled, and a pool shows one of its accesses, drawn at random, so that totals are exact
-- and sums over any part of the key space are unbiased.
CREATE OR REPLACE VIEW key_summary AS
SELECT cluster, step, bucket, details_expire,
    CAST(greatest(toInt8(stored.kind) - 30, 1) AS Enum8('read' = 1, 'scan' = 2, 'write' = 3)) AS kind,
    toBool(code > 0) AS pooled, if(pooled, drawn.2, stored.label) AS label, if(pooled, drawn.3, stored.shape) AS shape,
    if(pooled, drawn.4, stored.name) AS name, datacenter, if(pooled, drawn.5, stored.tenant) AS tenant, sample_rate,
    if(pooled, drawn.6, stored.key) AS key, if(pooled, drawn.7, stored.end_key) AS end_key, text,
    if(pooled, stored.first_key, stored.key) AS first_key, if(pooled, stored.last_key, stored.key) AS last_key,
    keys, sampled, atomics, bytes, time_us AS latency_us, slowest.2 AS example_id
FROM summaries AS stored WHERE stored.kind IN ('read', 'scan', 'write');

-- The names behind the numbers in `label`, `shape` and `name` columns. An id's newest definition
-- holds, so a pattern that becomes more general is renamed in all of history at once.
-- A label is a pattern under a prefix.
CREATE OR REPLACE VIEW labels AS
SELECT cluster, label, max(document).2 AS definition, JSONExtractString(definition, 'prefix') AS key_prefix,
    JSONExtractString(definition, 'name') AS key_pattern, JSONExtractString(definition, 'directory') AS directory,
    JSONExtract(definition, 'directory_length', 'UInt16') AS directory_length, JSONExtractString(definition, 'suggestion') AS suggestion
FROM summaries WHERE kind = 'name' AND id = 'label' GROUP BY cluster, label;

-- Several ids can have one description, so group by the description.
CREATE OR REPLACE VIEW shapes AS
SELECT cluster, label AS shape, JSONExtractString(max(document).2, 'name') AS description
FROM summaries WHERE kind = 'name' AND id = 'shape' GROUP BY cluster, label;

-- A transaction's name is its debug identifier with the ids taken out.
CREATE OR REPLACE VIEW transaction_names AS
SELECT cluster, label AS name, JSONExtractString(max(document).2, 'name') AS description
FROM summaries WHERE kind = 'name' AND id = 'name' GROUP BY cluster, label;

-- Each span of time whose records are known or feared to be lost.
CREATE OR REPLACE VIEW history_gaps AS
WITH (field -> fromUnixTimestamp64Milli(toInt64(round(1000 * JSONExtractFloat(document.2, field))), 'UTC')) AS time_in
SELECT cluster, toUInt64(stored.batch) AS batch, toDateTime(stored.expires) AS expires, bucket AS recorded_at,
    time_in('from_time') AS from_time, time_in('to_time') AS to_time,
    JSONExtractString(document.2, 'reason') AS reason, JSONExtractUInt(document.2, 'records') AS estimated_records,
    JSONExtract(document.2, 'counted', 'Bool') AS counted, JSONExtractInt(document.2, 'from_version') AS from_version,
    JSONExtractInt(document.2, 'to_version') AS to_version, JSONExtractString(document.2, 'detail') AS detail
FROM summaries AS stored WHERE kind = 'gap';

-- One row for each change. The rate is 0 if profiling is off, the limit is -1 if there is none, and
-- either is NULL if it is unknown.
CREATE OR REPLACE VIEW profiling_settings AS
SELECT cluster, toUInt64(stored.batch) AS batch,
    fromUnixTimestamp64Milli(toInt64(round(1000 * JSONExtractFloat(document.2, 'time'))), 'UTC') AS event_time,
    JSONExtractInt(document.2, 'period', 'version') AS version,
    JSONExtract(document.2, 'period', 'sample_rate', 'Nullable(Float64)') AS sample_rate,
    JSONExtract(document.2, 'period', 'size_limit', 'Nullable(Int64)') AS size_limit
FROM summaries AS stored WHERE kind = 'settings';
