-- Once the raw rows have expired, a bucket may reach beyond the window, and only its part counts.
-- The labels come as an array: a GLOBAL IN that is pushed into several reads of a Distributed table
-- finds its set in only one of them.
(SELECT * EXCEPT (sampled, weight), sampled AS n, greatest(k.weight, 1) AS w,
    k.weight * seconds_in(bucket, width) / width AS weight
FROM key_buckets({{> window_args}}) AS k
WHERE filters_exist AND chosen('datacenter', named(datacenter)) AND chosen('operation', operation_of_kind(kind))
    AND (NOT by_label OR label IN assumeNotNull((SELECT groupArray(label) FROM ({{> chosen_labels}} AND by_label))))
    AND startsWith(key, wanted['key'][1]))
