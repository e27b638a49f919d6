-- Reads the parameter `filters`. chosen(filter, value) says whether a value passes one of them.
{filters:Map(String, Array(String))} AS wanted,
-- A prefix takes in those that go on at a separator: shop has shop/ledger but not shopping, and ("a") has ("a", 1).
arrayStringConcat(arrayMap(prefix -> concat('^', regexpQuoteMeta(replaceRegexpOne(prefix, '\\)$', '')),
    if(match(prefix, '(?:[/:|#,;= ]|\\\\x..)$'), '', '[/:|#,;= ()\\\\]')), wanted['prefix']), '|') AS below_prefixes,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
(choice -> chosen('prefix', choice) OR match(choice, below_prefixes)) AS chosen_prefix,
-- A read through a key selector that looks back has no first key, and belongs to the keys at its end.
((first, last) -> startsWith(if(first = '', last, first), wanted['key'][1])) AS chosen_key,
(debug_id -> wanted['debug_id'][1] = '' OR startsWith(debug_id, wanted['debug_id'][1])) AS chosen_debug_id,
(name -> if(name = '', '(none)', name)) AS named,
-- Each of these is true or fails. Totals know nothing of single keys or identifiers, and must not seem to be filtered by them.
NOT throwIf(wanted['key'][1] != '', 'The filter key applies only to views of keys, conflicts and recent rows') AS refuse_key_filter,
NOT throwIf(wanted['debug_id'][1] != '', 'The filter debug_id applies only to views of recent rows; try the filter name') AS refuse_debug_id_filter,
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'name', 'tenant', 'key', 'debug_id')))) >= 0 AS refuse_unknown_filters
