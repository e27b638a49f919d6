SELECT label FROM ({{> label_names}}) WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)
