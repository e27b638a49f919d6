SELECT * FROM attempt_details({{> listed}}, near = {near:Array(UInt32)})
