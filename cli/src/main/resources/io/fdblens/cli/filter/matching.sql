SELECT value
FROM filter_values({{> window}}, filters = map({filter:String}, [{typed:String}]), filter = {filter:String})
WHERE passes
LIMIT 1
