SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length, suggestion
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt32(0), '(no key)', '(no key)', '', toUInt16(0), ''
