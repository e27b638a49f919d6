Enum8('set' = 0, 'clear' = 1, 'add' = 2, 'and' = 6, 'or' = 7, 'xor' = 8, 'append_if_fits' = 9,
      'max' = 12, 'min' = 13, 'set_versionstamped_key' = 14, 'set_versionstamped_value' = 15,
      'byte_min' = 16, 'byte_max' = 17, 'compare_and_clear' = 20, 'other' = 63)
