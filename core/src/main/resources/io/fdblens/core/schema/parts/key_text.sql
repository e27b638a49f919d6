-- Functions for a WITH clause. escaped(bytes) is fdbcli's notation. readable(key, directory,
-- directory_length) shows a directory's prefix as its path and a tuple as a tuple.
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
((bytes, directory) -> arrayMap(
    elements -> multiIf(
        bytes = '', directory,
        empty(elements)
            OR NOT has([arrayStringConcat(elements), arrayStringConcat(elements) || 'FF'], hex(bytes))
            OR (directory = '' AND (elements[1] = '00' OR match(hex(bytes), '^(?:[2-6].|7[^F])*$'))),
        concat(directory, if(directory = '', '', ' '), escaped(bytes)),
        concat(directory, if(directory = '', '', ' '),
            tuple_text(elements, arrayCumSumNonNegative(arrayMap(e -> (e = '05') - (e = '00'), elements))),
            if(hex(bytes) = arrayStringConcat(elements), '', ' \\xff'))),
    [extractAll(hex(bytes), tuple_element)])[1]) AS relative_text,
((bytes, directory, directory_length) -> relative_text(substring(bytes, directory_length + 1), directory)) AS readable
