-- In the parts, `b` and `e` are a range's bounds, or a key and nothing. A range is erased if either
-- bound holds the prefix. Each key gets a stand-in of its own, so that no stand-in seems hot.
ALTER TABLE attempts{{local}} UPDATE
    op_key = arrayMap((b, e) -> if({{> parts/hit}}, {{> parts/stand_in}}, b), op_key, {{> parts/op_end}}),
    op_end_shared = arrayMap((b, e, n) -> if({{> parts/hit}}, 0, n), op_key, {{> parts/op_end}}, op_end_shared),
    op_end_rest = arrayMap((b, e, rest) -> if({{> parts/hit}} AND e != '', {{> parts/stand_in}} || '+', rest),
        op_key, {{> parts/op_end}}, op_end_rest),
    op_text = arrayMap((b, e, text) -> if({{> parts/hit}}, '', text), op_key, {{> parts/op_end}}, arrayResize(op_text, length(op_key))),
    mutation_key = arrayMap((b, e) -> if({{> parts/hit}}, {{> parts/stand_in}}, b), mutation_key, mutation_end),
    mutation_end = arrayMap((b, e) -> if({{> parts/hit}} AND e != '', {{> parts/stand_in}} || '+', e), mutation_key, mutation_end),
    mutation_value = arrayMap((b, e, value) -> if({{> parts/hit}}, '', value),
        mutation_key, mutation_end, arrayResize(mutation_value, length(mutation_key))),
    mutation_text = arrayMap((b, e, text) -> if({{> parts/hit}}, '', text),
        mutation_key, mutation_end, arrayResize(mutation_text, length(mutation_key))),
    other_read_begin = arrayMap((b, e) -> if({{> parts/hit}}, {{> parts/stand_in}}, b), other_read_begin, other_read_end),
    other_read_end = arrayMap((b, e) -> if({{> parts/hit}} AND e != '', {{> parts/stand_in}} || '+', e), other_read_begin, other_read_end),
    other_read_text = arrayMap((b, e, text) -> if({{> parts/hit}}, '', text),
        other_read_begin, other_read_end, arrayResize(other_read_text, length(other_read_begin))),
    write_begin = arrayMap((b, e) -> if({{> parts/hit}}, {{> parts/stand_in}}, b), write_begin, write_end),
    write_end = arrayMap((b, e) -> if({{> parts/hit}} AND e != '', {{> parts/stand_in}} || '+', e), write_begin, write_end)
WHERE {{> parts/attempts_with_keys}};

-- A key is part of the sorting key here, and cannot be changed, so its rows go.
ALTER TABLE summaries{{local}} DELETE
WHERE {{> parts/summaries_with_keys}} AND arrayExists((b, e) -> {{> parts/hit}}, [key], [end_key]);

-- A pool of keys shows one of them, and its first and last.
ALTER TABLE summaries{{local}} UPDATE
    drawn = arrayMap((b, e) -> if({{> parts/hit}},
        (drawn.1, drawn.2, drawn.3, drawn.4, drawn.5, {{> parts/stand_in}}, if(e = '', '', {{> parts/stand_in}} || '+')), drawn),
        [drawn.6], [drawn.7])[1],
    first_key = arrayMap((b, e) -> if({{> parts/hit}}, '', b), [first_key], [last_key])[1],
    last_key = arrayMap((b, e) -> if({{> parts/hit}}, '', e), [first_key], [last_key])[1]
WHERE {{> parts/summaries_with_keys}} AND arrayExists((b, e) -> {{> parts/hit}}, [drawn.6, first_key], [drawn.7, last_key]);

-- A shard's row stays without its keys, which tells an ingester not to store them again.
ALTER TABLE shard_history{{local}} UPDATE begin_key = '', end_key = ''
WHERE {{> parts/shards_with_keys}};
