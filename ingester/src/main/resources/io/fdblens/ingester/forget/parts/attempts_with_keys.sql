cluster = {cluster:String} AND batch >= {from_batch:UInt64} AND arrayExists((b, e) -> {{> hit}},
    arrayConcat(op_key, mutation_key, other_read_begin, write_begin), arrayConcat({{> op_end}}, mutation_end, other_read_end, write_end))
