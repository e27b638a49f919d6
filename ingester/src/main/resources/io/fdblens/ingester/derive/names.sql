INSERT INTO names (cluster, batch, kind, id, name, prefix, directory, directory_length, definition)
{{> ../parts/in_one_block}} (
SELECT cluster, batch, untuple(arrayJoin(JSONExtract(manifest, 'names',
    'Array(Tuple(kind String, id UInt16, name String, prefix String, directory String, directory_length UInt16, definition String))')))
FROM attempts
WHERE manifest != '' AND {{> ../parts/this_batch}})
