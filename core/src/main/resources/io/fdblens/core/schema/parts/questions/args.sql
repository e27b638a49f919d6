{{> window_args}}, filters = {filters:Map(String, Array(String))}
