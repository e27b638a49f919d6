SELECT id, start, if(error = '', latency, NULL) AS took, operation, key_text,
    if(error = '' AND operation NOT IN ('idle', 'get_version'), s.bytes, NULL) AS bytes, error, steps
FROM attempt_steps({{> listed}}, near = {near:Array(UInt32)}, top = {steps:UInt32}) AS s
