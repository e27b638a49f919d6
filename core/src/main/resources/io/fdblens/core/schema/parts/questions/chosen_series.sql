filters_exist AND chosen('datacenter', named(datacenter)) AND (NOT by_label OR label GLOBAL IN ({{> chosen_labels}}))
