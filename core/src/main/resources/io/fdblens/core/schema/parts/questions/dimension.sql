multiIf({dimension:String} = 'prefix', l.prefix, {dimension:String} = 'pattern', l.pattern,
    {dimension:String} = 'operation', operation_of(toString(b.op_type)),
    throwIf({dimension:String} != 'all', 'dimension must be prefix, pattern, operation or all') = 0, 'all', '')
