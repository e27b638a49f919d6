-- Run it as an administrator, and again after an upgrade that changes it. Without replicated access
-- storage, run it on each node. If the database is not fdb_profiles, change its name throughout.

-- For Grafana and for `fdblens report`. Grafana's driver sets max_execution_time on every query.
-- Without the minimum, a query could ask for 0, which is no limit.
CREATE SETTINGS PROFILE IF NOT EXISTS fdblens_dashboard SETTINGS
    readonly = 1,
    enable_analyzer = 1,
    max_execution_time = 30 MIN 1 MAX 65 CHANGEABLE_IN_READONLY,
    max_memory_usage = 1000000000,
    max_bytes_before_external_group_by = 400000000,
    max_memory_usage_for_user = 4000000000,
    max_concurrent_queries_for_user = 50;
CREATE ROLE IF NOT EXISTS fdblens_dashboard SETTINGS PROFILE 'fdblens_dashboard';
GRANT SELECT ON fdb_profiles.* TO fdblens_dashboard;

-- For an ingester, once the schema is there. It can neither change nor delete what is stored.
CREATE ROLE IF NOT EXISTS fdblens_ingester;
GRANT SELECT, INSERT ON fdb_profiles.* TO fdblens_ingester;
-- Before ClickHouse 26.5.1, an insert that reads its rows through input() needs this.
GRANT CREATE TEMPORARY TABLE ON *.* TO fdblens_ingester;

-- For whoever applies the schema: the operator, or the first `fdblens ingest` of each version.
-- With a topology it also needs the engines Distributed and, if replicated, Replicated*MergeTree.
CREATE ROLE IF NOT EXISTS fdblens_schema;
GRANT SELECT, INSERT, CREATE DATABASE, CREATE TABLE, CREATE VIEW, ALTER TABLE, DROP TABLE, DROP VIEW ON fdb_profiles.* TO fdblens_schema;
GRANT CREATE TEMPORARY TABLE ON *.* TO fdblens_schema;
GRANT TABLE ENGINE ON MergeTree, TABLE ENGINE ON ReplacingMergeTree, TABLE ENGINE ON AggregatingMergeTree TO fdblens_schema;
