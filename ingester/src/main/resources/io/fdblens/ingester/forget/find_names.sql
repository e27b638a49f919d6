-- A name is in the summaries, and in the manifest of each batch that wrote it. Its definition can
-- hold, in hex, words that its text no longer shows.
SELECT DISTINCT sipHash64(piece) AS hash
FROM (
    SELECT document.2 AS n FROM summaries WHERE cluster = {cluster:String} AND kind = 'name'
    UNION ALL
    SELECT arrayJoin(JSONExtractArrayRaw(manifest, 'names')) FROM attempts
    WHERE cluster = {cluster:String} AND batch >= {from_batch:UInt64} AND shape = 0)
ARRAY JOIN arrayConcat(
    arrayFilter(one -> match(one, {in_names:String}) AND one != '(forgotten)', arrayFlatten(arrayMap(text ->
        {{> parts/pieces}}
    , {{> parts/name_texts}}))),
    arrayFilter(one -> match(one, {in_definitions:String}), [JSONExtractString(n, 'definition')])) AS piece
WHERE JSONExtractString(n, 'kind') != 'counter'
ORDER BY hash
LIMIT 4000
