SELECT count() AS tables FROM system.tables WHERE database = currentDatabase() AND name IN ('operations', 'mutations', 'conflict_ranges') AND engine != 'View'
