-- Each node keeps its own list of the migrations that it has finished.
CREATE TABLE IF NOT EXISTS schema_versions (
    version UInt32,
    topology String,
    applied_at DateTime DEFAULT now()
) ENGINE = ReplacingMergeTree ORDER BY version
