-- This comes after schema 1's other tables are gone, because its ingester would misread wider ids.
-- A new array is empty in an attempt that has nothing to say in it, and otherwise parallel to the
-- others with its first word.
--
-- Keep all changes of columns and indexes in this one statement. A replica refuses a second one until
-- it has rewritten the stored rows for the first.
ALTER TABLE attempts
    MODIFY COLUMN shape UInt32,
    MODIFY COLUMN label UInt32,
    MODIFY COLUMN op_label Array(UInt32),
    MODIFY COLUMN mutation_label Array(UInt32),
    MODIFY COLUMN other_read_label Array(UInt32),
    MODIFY COLUMN write_label Array(UInt32),
    MODIFY COLUMN read_label Array(UInt32) ALIAS arrayConcat(
        arrayFilter((v, is_range) -> is_range, op_label, arrayResize(op_is_range, length(op_label))), other_read_label),
    ADD COLUMN IF NOT EXISTS name UInt32 COMMENT 'Of the transaction, or 0' CODEC(ZSTD),
    ADD COLUMN IF NOT EXISTS keys_summarised Bool COMMENT 'Its keys are in the summaries of 10 s' CODEC(ZSTD),
    ADD COLUMN IF NOT EXISTS op_first_fetch Array(UInt32) COMMENT 'Where the scan that it continues began, from 0' CODEC(ZSTD),
    ADD COLUMN IF NOT EXISTS op_text Array(String) COMMENT 'The key as a template reads it' CODEC(ZSTD),
    ADD COLUMN IF NOT EXISTS mutation_text Array(String) CODEC(ZSTD) TTL details_expire,
    ADD COLUMN IF NOT EXISTS other_read_text Array(String) CODEC(ZSTD) TTL details_expire,
    -- Dense traffic has few attempts whose keys must be read from these rows, and this index finds them.
    -- A batch's manifest has shape 0.
    ADD INDEX IF NOT EXISTS by_raw_keys if(keys_summarised, 0, shape) TYPE minmax GRANULARITY 1
SETTINGS alter_sync = 0, materialize_ttl_after_modify = 0;

-- A batch's part is a few files to sync, and not two for each column. Batches never overlap, so a merge
-- only compresses them again; merging many at once does that fewer times. ClickHouse still merges
-- before a day has 50 parts.
ALTER TABLE attempts MODIFY SETTING min_bytes_for_wide_part = 100000000, merge_selector_base = 100;

-- The comment says that the table is ours and has this form.
ALTER TABLE attempts MODIFY COMMENT 'fdblens';
