-- Once the raw rows have expired, a bucket may reach beyond the window, and only its part counts.
-- The ids come as an array: a GLOBAL IN that is pushed into several reads of a Distributed table
-- finds its set in only one of them.
(WITH assumeNotNull((SELECT (labels, shapes, names) FROM chosen_ids(cluster = {cluster:String}, filters = wanted))) AS ids
SELECT * EXCEPT (sampled, weight), sampled AS n, greatest(k.weight, 1) AS w,
    k.weight * (least(toInt64(bucket) + width, window_end) - greatest(toInt64(bucket), window_start)) / width AS weight
FROM key_buckets({{> window_args}}) AS k
WHERE filters_exist AND takes_debug_id AND chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant))
    AND chosen('operation', operation_of_kind(kind)) AND (NOT by_label OR has(ids.1, label))
    AND (empty(wanted['shape']) OR has(ids.2, shape)) AND if(name = 0, chosen('name', '(none)'), empty(wanted['name']) OR has(ids.3, name))
    AND has_chosen_key(key, end_key))
