SELECT value FROM filter_values({{> window}}, filters = map(), filter = {filter:String})
{{> nearest_first}}
