chosen('datacenter', named(datacenter))
AND ((empty(wanted['prefix']) AND empty(wanted['pattern'])) OR label GLOBAL IN (
    SELECT label FROM label_names(cluster = {cluster:String})
    WHERE chosen('prefix', prefix) AND chosen('pattern', pattern)))
