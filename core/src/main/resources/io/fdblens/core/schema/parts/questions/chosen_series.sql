chosen('datacenter', named(datacenter))
AND (NOT by_label OR (label = 0 AND chosen('prefix', '(no key)') AND chosen('pattern', '(no key)')) OR assumeNotNull((
    SELECT groupArrayInsertAt(true, label) FROM labels
    WHERE by_label AND cluster = {cluster:String} AND chosen('prefix', key_prefix) AND chosen('pattern', key_pattern)))[label + 1])
