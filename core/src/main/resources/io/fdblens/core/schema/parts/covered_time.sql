-- `covered` lists the spans of the window that history covers. Rates divide by their `seconds`, which is NULL if there are none.
-- ClickHouse analyses `coverage` again in each SELECT and each function body that names one of the two. So name them
-- in one SELECT, and pass `covered` to a function as an argument.
{{> window}},
assumeNotNull((SELECT spans FROM coverage(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}))) AS covered,
nullIf(arraySum(span -> span.2 - span.1, covered), 0) AS seconds,
((spans, first, last) -> arraySum(span -> greatest(least(span.2, last) - greatest(span.1, first), 0), spans)) AS seconds_between,
-- The covered seconds of one step of a chart. Under 3 s give NULL, since an edge of history is not known that exactly.
((spans, at, size) -> nullIf(greatest(seconds_between(spans, toUInt32(at), toUInt32(toUInt32(at) + size)), 3), 3)) AS seconds_in
