(text -> multiIf(
    startsWith(text, '('), if(match(text, '^\\((?:"[^"\\\\]*"|-?\\d+)[,)]'),
        concat('{tuple: [', extract(text, '^\\(("[^"\\\\]*"|-?\\d+)'), ']}'), ''),
    startsWith(text, '?') OR match(text, '^[/:|.]\\?'), '',
    concat('\'', replaceAll(extract(text, '^.[^/:|?]*[/:|]?'), '\'', '\'\''), '\''))) AS stem
