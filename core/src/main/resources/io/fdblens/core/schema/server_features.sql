SELECT
    (SELECT any(engine) FROM system.databases WHERE name = {database:String}) AS database_engine,
    (SELECT any(engine) FROM system.tables WHERE database = {database:String} AND name = 'attempts') AS table_engine,
    (SELECT count() FROM system.settings WHERE name = 'cloud_mode' AND value = '1') AS cloud,
    (SELECT count() FROM system.settings WHERE name = 'deduplicate_insert_select') AS chooses
