{filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
-- True, unless the cast refuses a misspelt filter.
length(CAST(mapKeys(wanted) AS Array(
    Enum8('prefix', 'pattern', 'operation', 'datacenter', 'shape', 'name', 'tenant', 'key', 'debug_id')))) >= 0 AS filters_exist,
{{> names}}
