{filters:Map(String, Array(String))} AS wanted,
((filter, choice) -> empty(wanted[filter]) OR has(wanted[filter], choice)) AS chosen,
notEmpty(wanted['prefix']) OR notEmpty(wanted['pattern']) AS by_label,
{{> names}}
