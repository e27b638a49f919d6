-- `filters` maps a filter's name to the values to keep. An absent or empty list keeps everything.
-- The chosen_* views are the rollup rows that pass, with n for their sampled count. They look ids up in
-- an array of flags, because a GLOBAL IN that is pushed into several reads of a Distributed table
-- finds its set in only one of them.

CREATE VIEW IF NOT EXISTS label_names AS
SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt16(0), '(no key)', '(no key)', '', toUInt16(0);

CREATE VIEW IF NOT EXISTS shape_names AS
SELECT shape, description FROM shapes WHERE cluster = {cluster:String};

CREATE VIEW IF NOT EXISTS chosen_operations AS
WITH {{> ../../parts/questions/chosen}}
SELECT * EXCEPT (sampled, weight), {{> ../../parts/questions/weights}}
FROM operation_buckets({{> ../../parts/questions/window_args}}, resolution = {resolution:UInt32})
WHERE {{> ../../parts/questions/chosen_series}} AND chosen('operation', operation_of(toString(op_type)));

CREATE VIEW IF NOT EXISTS chosen_mutations AS
WITH {{> ../../parts/questions/chosen}}
SELECT * EXCEPT (sampled, weight), {{> ../../parts/questions/weights}}
FROM mutation_buckets({{> ../../parts/questions/window_args}}, resolution = 0)
WHERE {{> ../../parts/questions/chosen_series}} AND chosen('operation', 'commit');

-- An attempt passes the filter of operations if it made one of them.
CREATE VIEW IF NOT EXISTS chosen_attempts AS
WITH {{> ../../parts/questions/chosen}}
SELECT * EXCEPT (sampled, weight), {{> ../../parts/questions/weights}}
FROM shape_buckets({{> ../../parts/questions/window_args}}, resolution = {resolution:UInt32})
WHERE {{> ../../parts/questions/chosen_series}} AND {{> ../../parts/questions/chosen_shape}}
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR assumeNotNull((
            SELECT groupArrayInsertAt(true, shape) FROM shapes
            WHERE notEmpty(wanted['operation']) AND cluster = {cluster:String}
                AND hasAny(wanted['operation'], extractAll(description, '(?:^|; )(get|get_range) '))))[shape + 1]);

CREATE VIEW IF NOT EXISTS chosen_conflicts AS
WITH {{> ../../parts/questions/chosen}}
SELECT * EXCEPT (sampled, weight), {{> ../../parts/questions/weights}}
FROM conflict_buckets({{> ../../parts/questions/window_args}}, resolution = {resolution:UInt32})
WHERE {{> ../../parts/questions/chosen_series}} AND {{> ../../parts/questions/chosen_shape}} AND chosen('operation', 'commit')
    AND (wanted['key'][1] = '' OR startsWith(begin_key, wanted['key'][1]));

-- Once the raw rows have expired, a bucket may reach beyond the window, and only its part counts.
CREATE VIEW IF NOT EXISTS chosen_keys AS
WITH {{> ../../parts/questions/chosen}}, {{> ../../parts/questions/time}}
SELECT * EXCEPT (sampled, weight), sampled AS n, greatest(k.weight, 1) AS w,
    k.weight * seconds_in(bucket, width) / width AS weight
FROM key_buckets({{> ../../parts/questions/window_args}}) AS k
WHERE {{> ../../parts/questions/chosen_series}} AND chosen('operation', ['get', 'get_range', 'commit'][toInt8(kind)])
    AND (wanted['key'][1] = '' OR startsWith(key, wanted['key'][1]));

CREATE VIEW IF NOT EXISTS datacenters AS
WITH {{> ../../parts/questions/names}}
SELECT DISTINCT named(toString(b.datacenter)) AS datacenter
FROM shape_buckets({{> ../../parts/questions/window_args}}, resolution = 0) AS b
ORDER BY datacenter;
