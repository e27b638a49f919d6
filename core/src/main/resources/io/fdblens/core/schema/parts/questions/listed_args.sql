{{> window_args}}, ids = {ids:Array(String)}, near = {near:Array(UInt32)}
