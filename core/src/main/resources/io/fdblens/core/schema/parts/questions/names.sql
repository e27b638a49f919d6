(name -> if(name = '', '(none)', name)) AS named,
(op -> replaceOne(op, 'error_', '')) AS operation_of
