{{> window_args}}, ids = [{id:String}], near = []
