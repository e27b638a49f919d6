{{> ../key_text}},
-- One bound for a key, and two for a range. The second is empty if the range is all that starts with the first.
((first, last) -> multiIf(
    last = '' OR last = concat(first, '\0'), [first],
    length(first) > 1 AND endsWith(first, '\0') AND last = concat(left(first, length(first) - 1), '\xff'), [left(first, length(first) - 1), ''],
    first != '' AND last = concat(first, '\xff'), [first, ''],
    startsWith(first, left(last, length(last) - 1)) AND match(hex(substring(first, length(last) + 1)), '^(?:FF)*$')
        AND length(first) >= length(last) AND reinterpretAsUInt8(right(last, 1)) = reinterpretAsUInt8(right(left(first, length(last)), 1)) + 1, [first, ''],
    [first, last])) AS bounds_of,
-- A key or a range as people read it, after its tenant: as a template decoded it, if one did. Long keys are cut.
-- At the end of a bound, a zero byte means "after" and is no null.
((owner, decoded, first, last, path, path_length) -> concat(
    if(owner = '', '', concat(owner, ': ')),
    if(decoded != '', decoded, arrayMap(bounds -> arrayStringConcat(arrayMap(
        (bound, inside, i) -> multiIf(
            bound = '' AND i = 2, 'all within',
            bound = '', if(length(bounds) = 1, '(empty key)', '(start)'),
            concat(replaceRegexpOne(readable(left(bound, 256), if(inside, path, ''), inside * path_length),
                '(?:, null(\\))| \\(null\\))$', if(length(bounds) = 2 AND endsWith(bound, '\0'), '\\1 \\\\x00', '\\0')),
                if(length(bound) > 256, '...', ''))),
        bounds,
        arrayMap(bound -> length(bound) >= path_length AND startsWith(bound, left(first, path_length)), bounds),
        arrayEnumerate(bounds)), ' .. '), [bounds_of(first, last)])[1]))) AS range_text
