-- The result must stay one block, since a token covers an insert block by block. The checks read only
-- a few rows, so the other settings turn off optimisations that would take longer than they save.
SETTINGS max_block_size = 100000000, max_threads = 1, optimize_move_to_prewhere = 0, optimize_use_projections = 0,
    use_query_condition_cache = 0, local_filesystem_read_method = 'pread'
