cluster = {cluster:String} AND chosen('datacenter', named(datacenter))
AND chosen('prefix', if(key_prefix = '', '(no key)', key_prefix))
AND chosen('pattern', if(key_pattern = '', '(no key)', key_pattern))
AND (wanted['debug_id'][1] = '' OR startsWith(debug_id, wanted['debug_id'][1]))
