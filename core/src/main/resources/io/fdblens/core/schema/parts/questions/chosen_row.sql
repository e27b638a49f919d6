cluster = {cluster:String} AND chosen('datacenter', named(datacenter))
AND chosen('prefix', named(key_prefix)) AND chosen('pattern', named(key_pattern))
AND (wanted['debug_id'][1] = '' OR startsWith(debug_id, wanted['debug_id'][1]))
