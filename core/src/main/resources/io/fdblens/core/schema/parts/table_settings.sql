non_replicated_deduplication_window = 10000, fsync_after_insert = 1, auto_statistics_types = ''
