{{> ../key_text}},
-- A key or a range as people read it, after its tenant: as a template decoded it, if one did. Long keys are cut.
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    [first, last])) AS bounds_of,
((owner, decoded, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(escaped(owner), ': ')),
    if(decoded != '', decoded, arrayStringConcat(arrayMap(
        (bound, inside, i) -> if(i = 2 AND bound = '', 'all within', concat(
            readable(left(bound, 256), if(inside, path, ''), inside * path_length), if(length(bound) > 256, '...', ''))),
        bounds_of(first, last),
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds_of(first, last)),
        arrayEnumerate(bounds_of(first, last))), ' .. ')))) AS range_text
