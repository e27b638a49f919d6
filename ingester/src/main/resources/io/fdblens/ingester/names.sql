SELECT kind, id, name, prefix, directory, directory_length, definition
FROM names WHERE cluster = {cluster:String}
ORDER BY kind, id, batch DESC
LIMIT 1 BY kind, id
