-- Prints keys. escaped(bytes) is fdbcli's notation. readable(key, directory,
-- directory_length) shows a directory's prefix as its path and a tuple as a tuple, as ReadableKey does in Java.
-- They work on hex, since regular expressions here read UTF-8 and keys are not.
(bytes -> decodeURLComponent(replaceRegexpAll(
    replaceAll(replaceRegexpAll(lower(hex(bytes)), '..', '%\\0'), '%5c', '%5c%5c'),
    '%([0189a-f].|7f)', '\\\\x\\1'))) AS escaped,
('0[12](?:00FF|0[^0]|[^0].)*00|00FF|00|05|14|26|27|1[35].{2}|1[26].{4}|1[17].{6}|1[08].{8}'
    || '|(?:0F|19).{10}|(?:0E|1A).{12}|(?:0D|1B).{14}|(?:0C|1C|21).{16}|20.{8}|30.{32}|33.{24}') AS tuple_element,
((code, body) -> multiIf(
    code <= 2 AND code > 0, concat(if(code = 1, 'b"', '"'),
        replaceAll(escaped(replaceAll(left(body, length(body) - 1), '\0\xff', '\0')), '"', '\\"'), '"'),
    code = 0, 'null',
    code = 0x26, 'false',
    code = 0x27, 'true',
    code = 0x30, replaceRegexpOne(lower(hex(body)), '(.{8})(.{4})(.{4})(.{4})', '\\1-\\2-\\3-\\4-'),
    code = 0x33, concat('versionstamp(', lower(hex(body)), ')'),
    code >= 0x20, concat(if(reinterpretAsUInt8(body) < 128, '-', ''), arrayMap(
        b -> if(code = 0x20, toString(abs(reinterpretAsFloat32(b))), toString(abs(reinterpretAsFloat64(b)))),
        [reverse(if(reinterpretAsUInt8(body) < 128, bitNot(body), body))])[1]),
    code >= 0x14, toString(reinterpretAsUInt64(reverse(body))),
    concat('-', toString(reinterpretAsUInt64(reverse(bitNot(body))))))) AS element_text,
((elements, depths) -> concat('(', arrayStringConcat(arrayMap(
    (element, before, depth) -> concat(
        if(before = '' OR before = '05' OR (element = '00' AND depth > 0), '', ', '),
        multiIf(element = '05', '(', element = '00' AND depth > 0, ')',
            element_text(reinterpretAsUInt8(unhex(element)), substring(unhex(element), 2)))),
    elements, arrayShiftRight(elements, 1), arrayShiftRight(depths, 1))), ')')) AS tuple_text,
-- Empty unless the bytes are a tuple, which may have the \xff of a range's end after it.
((bytes, may_be_binary) -> arrayMap(
    elements -> arrayMap(
        depths -> if(
            empty(elements) OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
                OR depths[-1] > 0 OR arrayExists((e, depth) -> e = '00FF' AND depth = 0, elements, depths)
                OR (may_be_binary AND hasSubstr(arrayMap((e, depth) -> e = '00' AND depth = 0, elements, arrayShiftRight(depths, 1)), [1, 1, 1])),
            '',
            concat(tuple_text(elements, depths),
                if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
        [arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))])[1],
    arrayMap(found -> if(found[-1] = '00FF', arrayPushBack(arrayPopBack(found), '00'), found), [extractAll(hex(bytes), tuple_element)]))[1]) AS whole_tuple,
-- A tuple is looked for at the start, and then at the first control byte.
((bytes, directory, head) -> arrayMap(
    tuples -> multiIf(
        tuples[1] != '' AND (directory != '' OR NOT match(hex(bytes), '^00|^(?:[2-6].|7[^F])*$')), tuples[1],
        tuples[2] != '' AND head > 0 AND match(hex(bytes), '^(?:[2-6].|7[^F])+(?:0[^0]|1)|^(?:[^01].)+02'),
            concat(escaped(left(bytes, head)), tuples[2]),
        escaped(bytes)),
    [arrayMap(start -> whole_tuple(substring(bytes, start + 1), start > 0 OR directory = ''), [0, head])])[1]) AS relative_text,
((bytes, directory, directory_length) -> arrayMap(
    rest -> concat(directory, if(directory = '' OR rest = '', '', ' '),
        relative_text(rest, directory, toInt32(length(extract(hex(rest), '^(?:[^01].)*')) / 2))),
    [substring(bytes, directory_length + 1)])[1]) AS readable,
-- The first key of an operation or a range, or else its end.
((decoded, first, last, is_empty_key, path, path_length) -> multiIf(decoded != '', decoded, is_empty_key, '(empty key)',
    concat(if(first = '' AND last != '', '.. ', ''), readable(if(first = '', last, first), path, path_length)))) AS first_key_text,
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
