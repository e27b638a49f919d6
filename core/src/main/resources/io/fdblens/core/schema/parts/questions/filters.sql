{filters:Map(String, Array(String))} AS wanted,
-- A prefix takes in those that go on at a separator: shop has shop/ledger but not shopping, and ("a") has ("a", 1).
arrayStringConcat(arrayMap(prefix -> concat('^', regexpQuoteMeta(replaceRegexpOne(prefix, '\\)$', '')),
    if(match(prefix, '(?:[/:|#,;= ]|\\\\x..)$'), '', '[/:|#,;= ()\\\\]')), wanted['prefix']), '|') AS below_prefixes,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice) OR (filter = 'prefix' AND match(choice, below_prefixes))) AS chosen,
-- A read through a key selector that looks back has no first key, and belongs to the keys at its end.
((first, last) -> startsWith(if(first = '', last, first), wanted['key'][1])) AS has_chosen_key,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
-- True, unless the cast refuses a misspelt filter.
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'name', 'tenant', 'key', 'debug_id')))) >= 0 AS filters_exist,
{{> names}}
