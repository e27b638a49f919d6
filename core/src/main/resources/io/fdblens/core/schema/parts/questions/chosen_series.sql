chosen('datacenter', named(datacenter))
AND ((empty(wanted['prefix']) AND empty(wanted['pattern']))
    OR (label = 0 AND chosen('prefix', '(no key)') AND chosen('pattern', '(no key)'))
    OR label GLOBAL IN (SELECT label FROM labels
        WHERE cluster = {cluster:String} AND chosen('prefix', key_prefix) AND chosen('pattern', key_pattern)))
