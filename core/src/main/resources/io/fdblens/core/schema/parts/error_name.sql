-- error_name(code) gives one of FoundationDB's error codes with its name.
(code -> if(code = 0, '', trimRight(concat(toString(code), ' ', CAST([
    (1004, 'timed_out'), (1007, 'transaction_too_old'), (1009, 'future_version'), (1020, 'not_committed'),
    (1021, 'commit_unknown_result'), (1025, 'transaction_cancelled'), (1026, 'connection_failed'),
    (1030, 'request_maybe_delivered'), (1031, 'transaction_timed_out'), (1036, 'accessed_unreadable'),
    (1037, 'process_behind'), (1038, 'database_locked'), (1039, 'cluster_version_changed'),
    (1042, 'commit_proxy_memory_limit_exceeded'), (1051, 'batch_transaction_throttled'),
    (1078, 'grv_proxy_memory_limit_exceeded'), (1101, 'operation_cancelled'), (1213, 'tag_throttled'),
    (1223, 'proxy_tag_throttled'), (2000, 'client_invalid_operation'), (2004, 'key_outside_legal_range'),
    (2005, 'inverted_range'), (2017, 'used_during_commit'), (2101, 'transaction_too_large'),
    (2102, 'key_too_large'), (2103, 'value_too_large'), (2130, 'tenant_name_required'),
    (2131, 'tenant_not_found'), (2138, 'illegal_tenant_access'), (6000, 'permission_denied')
    ] AS Map(UInt16, String))[code])))) AS error_name
