-- A name is in the summaries, and in the manifest of each batch that wrote it.
SELECT DISTINCT sipHash64(piece) AS hash
FROM (
    SELECT document.2 AS n FROM summaries WHERE cluster = {cluster:String} AND kind = 'name'
    UNION ALL
    SELECT arrayJoin(JSONExtractArrayRaw(manifest, 'names')) FROM attempts
    WHERE cluster = {cluster:String} AND batch >= {from_batch:UInt64} AND shape = 0)
ARRAY JOIN {{> parts/name_texts}} AS text
ARRAY JOIN
{{> parts/pieces}}
AS piece
WHERE match(piece, {in_names:String}) AND piece != '(forgotten)'
ORDER BY hash
LIMIT 4000
