Enum8('get_version' = 0, 'get' = 1, 'get_range' = 2, 'commit' = 3,
      'error_get' = 4, 'error_get_range' = 5, 'error_commit' = 6)
