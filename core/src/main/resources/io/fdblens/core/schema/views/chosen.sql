-- The rollup rows of a window that pass `filters`, which most questions add up. `filters` maps a filter's name to the
-- values to keep, and an absent or empty list keeps everything. A row counts `samples`, and parts/rollup_columns.sql
-- explains its weights. `resolution` is as in buckets.sql.
--
-- They read the summaries and not the *_buckets views, because ClickHouse analyses a view with parameters once more
-- for each such view around it.

-- Events.
CREATE OR REPLACE VIEW chosen_operations AS
WITH {{> ../parts/buckets}}, {{> ../parts/chosen_ids}}
SELECT * EXCEPT sampled, sampled AS samples FROM operation_summary
WHERE cluster = {cluster:String} AND covers_window(step, bucket) AND chosen_label(label) AND chosen_attempt(shape, name, datacenter, tenant)
    AND refuse_unknown_filters AND refuse_debug_id_filter AND refuse_key_filter AND chosen('operation', operation);

-- Committed mutations.
CREATE OR REPLACE VIEW chosen_mutations AS
WITH {{> ../parts/buckets}}, {{> ../parts/chosen_ids}}
SELECT * EXCEPT sampled, sampled AS samples FROM mutation_summary
WHERE cluster = {cluster:String} AND covers_window(step, bucket) AND chosen_label(label) AND chosen_attempt(shape, name, datacenter, tenant)
    AND refuse_unknown_filters AND refuse_debug_id_filter AND refuse_key_filter AND chosen('operation', 'commit');

-- Attempts. One passes the filter `operation` if it made one of those operations.
CREATE OR REPLACE VIEW chosen_attempts AS
WITH {{> ../parts/buckets}}, {{> ../parts/chosen_ids}}
SELECT * EXCEPT sampled, sampled AS samples FROM shape_summary
WHERE cluster = {cluster:String} AND covers_window(step, bucket) AND chosen_label(label) AND chosen_attempt(shape, name, datacenter, tenant)
    AND refuse_unknown_filters AND refuse_debug_id_filter AND refuse_key_filter
    AND (chosen('operation', 'get_version')
        OR (chosen('operation', 'commit') AND (committed OR error_code = 1020 OR mutation_count > 0))
        OR (chosen('operation', 'get') AND made_get) OR (chosen('operation', 'get_range') AND made_get_range));

-- Blamed conflicts.
CREATE OR REPLACE VIEW chosen_conflicts AS
WITH {{> ../parts/buckets}}, {{> ../parts/chosen_ids}}
SELECT * EXCEPT sampled, sampled AS samples FROM conflict_summary
WHERE cluster = {cluster:String} AND covers_window(step, bucket) AND chosen_label(label) AND chosen_attempt(shape, name, datacenter, tenant)
    AND refuse_unknown_filters AND refuse_debug_id_filter AND chosen_key(begin_key, end_key) AND chosen('operation', 'commit');

-- Accesses of keys. Once the raw rows have expired, a bucket may reach beyond the window, and only its part counts in `weight`.
CREATE OR REPLACE VIEW chosen_keys AS
WITH {{> ../parts/window}}, {{> ../parts/chosen_ids}},
    -- The numbers come as arrays, because a GLOBAL IN that is pushed into several reads of a Distributed table
    -- finds its set in only one of them.
    assumeNotNull((SELECT (groupArrayIf(id, list = 1), groupArrayIf(id, list = 2), groupArrayIf(id, list = 3)) FROM (
        SELECT 1 AS list, label AS id FROM passing_labels WHERE NOT any_label_passes
        UNION ALL SELECT 2, shape FROM passing_shapes WHERE notEmpty(wanted['shape'])
        UNION ALL SELECT 3, name FROM passing_names WHERE notEmpty(wanted['name'])))) AS ids
SELECT * EXCEPT (sampled, weight), sampled AS samples, greatest(accesses.weight, 1) AS share_weight,
    accesses.weight * (least(toInt64(bucket) + width, window_end) - greatest(toInt64(bucket), window_start)) / width AS weight
FROM key_buckets({{> ../parts/window_args}}) AS accesses
WHERE refuse_unknown_filters AND refuse_debug_id_filter AND chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant))
    AND chosen('operation', ['get', 'get_range', 'commit'][toInt8(kind)]) AND chosen_key(key, end_key)
    AND (any_label_passes OR (label = 0 AND no_key_passes) OR has(ids.1, label)) AND (empty(wanted['shape']) OR has(ids.2, shape))
    AND (empty(wanted['name']) OR (name = 0 AND has(wanted['name'], '(none)')) OR has(ids.3, name));
