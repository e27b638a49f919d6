{{> ../key_text}},
-- A key or a range as people read it, after its tenant. Long keys are cut.
((owner, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    arrayStringConcat(arrayMap(
        (bound, skipped) -> concat(
            readable(left(bound, 256), if(skipped = 0, '', path), skipped), if(length(bound) > 256, '...', '')),
        if(last = '' OR last = concat(first, '\0'), [first], [first, last]),
        if(last = '' OR last = concat(first, '\0'), [path_length],
            [path_length, path_length * startsWith(last, left(first, path_length))])), ' .. '))) AS range_text
