ALTER TABLE heartbeats
    ADD COLUMN IF NOT EXISTS loss_reason LowCardinality(String) COMMENT 'LosingHistory, HistoryAtRisk or empty',
    ADD COLUMN IF NOT EXISTS loss_message String COMMENT 'The cause, and the setting to change' CODEC(ZSTD);
