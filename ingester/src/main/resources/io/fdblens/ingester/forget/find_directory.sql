-- A stored directory whose path is the text, lies below it, or is followed in it by a key.
SELECT JSONExtractString(document.2, 'directory') AS path FROM summaries
WHERE cluster = {cluster:String} AND kind = 'name' AND path != ''
    AND (startsWith(path || '/', {text:String} || '/') OR startsWith({text:String}, path || ' ') OR {text:String} = path || '/')
LIMIT 1
