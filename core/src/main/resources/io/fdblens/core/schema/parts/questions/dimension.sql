multiIf(CAST({dimension:String} AS Enum8('prefix', 'pattern', 'operation', 'all')) = 'all', 'all',
    {dimension:String} = 'prefix', l.prefix, {dimension:String} = 'pattern', l.pattern, operation_of(toString(b.op_type)))
