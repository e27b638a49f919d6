filters_exist AND takes_debug_id AND chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant))
AND (NOT by_label OR label GLOBAL IN ({{> chosen_labels}}))
AND (empty(wanted['shape']) OR shape GLOBAL IN ({{> chosen_shapes}}))
AND (empty(wanted['name']) OR (name = 0 AND chosen('name', '(none)')) OR name GLOBAL IN ({{> chosen_names}}))
