(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of,
(kind -> ['get', 'get_range', 'commit'][toInt8(kind)]) AS operation_of_kind
