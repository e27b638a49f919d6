-- Applies the parameter `filters` to stored rows, which have numbers in place of patterns, shapes and names.
-- Number 0 stands for no key, or for no name. A subquery is only run if its filter is set.
{{> filters}},
passing_labels AS (SELECT label FROM labels WHERE cluster = {cluster:String} AND chosen_prefix(key_prefix) AND chosen('pattern', key_pattern)),
passing_shapes AS (SELECT shape FROM shapes WHERE cluster = {cluster:String} AND has(wanted['shape'], description)),
passing_names AS (SELECT name FROM transaction_names WHERE cluster = {cluster:String} AND has(wanted['name'], description)),
empty(wanted['prefix']) AND empty(wanted['pattern']) AS any_label_passes,
chosen('prefix', '(no key)') AND chosen('pattern', '(no key)') AS no_key_passes,
(id -> any_label_passes OR (id = 0 AND no_key_passes) OR id GLOBAL IN passing_labels) AS chosen_label,
((shape_id, name_id, datacenter_name, tenant_name) -> chosen('datacenter', named(datacenter_name)) AND chosen('tenant', named(tenant_name))
    AND (empty(wanted['shape']) OR shape_id GLOBAL IN passing_shapes)
    AND (empty(wanted['name']) OR (name_id = 0 AND has(wanted['name'], '(none)')) OR name_id GLOBAL IN passing_names)) AS chosen_attempt
