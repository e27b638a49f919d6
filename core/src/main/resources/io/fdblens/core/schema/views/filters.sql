-- The values that the filters offer.

CREATE OR REPLACE VIEW label_names AS
{{> ../parts/questions/label_names}};

CREATE OR REPLACE VIEW shape_names AS
{{> ../parts/questions/shape_names}};

CREATE OR REPLACE VIEW name_texts AS
{{> ../parts/questions/name_texts}};

-- One row: the ids that pass the filters of prefixes and patterns, of shapes, and of names.
CREATE OR REPLACE VIEW chosen_ids AS
WITH {{> ../parts/questions/filters}}
SELECT groupArrayIf(id, of = 'label') AS labels, groupArrayIf(id, of = 'shape') AS shapes, groupArrayIf(id, of = 'name') AS names
FROM (
    SELECT 'label' AS of, label AS id FROM ({{> ../parts/questions/chosen_labels}} AND by_label)
    UNION ALL SELECT 'shape', * FROM ({{> ../parts/questions/chosen_shapes}} AND notEmpty(wanted['shape']))
    UNION ALL SELECT 'name', * FROM ({{> ../parts/questions/chosen_names}} AND notEmpty(wanted['name'])));

CREATE OR REPLACE VIEW tenants AS
WITH {{> ../parts/questions/names}}
SELECT DISTINCT named(b.tenant) AS tenant
FROM shape_buckets({{> ../parts/questions/window_args}}, resolution = 0) AS b
ORDER BY tenant;

CREATE OR REPLACE VIEW datacenters AS
WITH {{> ../parts/questions/names}}
SELECT DISTINCT named(toString(b.datacenter)) AS datacenter
FROM shape_buckets({{> ../parts/questions/window_args}}, resolution = 0) AS b
ORDER BY datacenter;

-- The values of one filter that occur in the window, and whether each passes `filters`. `filter` is prefix, pattern,
-- name, shape, tenant or datacenter.
CREATE OR REPLACE VIEW filter_values AS
WITH {{> ../parts/window}}, {{> ../parts/questions/filters}}, 0 AS resolution,
    CAST({filter:String} AS Enum8('prefix', 'pattern', 'name', 'shape', 'tenant', 'datacenter')) AS asked
SELECT multiIf(asked = 'prefix', l.prefix, asked = 'pattern', l.pattern, asked = 'name', t.description,
        asked = 'shape', s.description, named(b.other)) AS value,
    sum(b.sampled) AS sampled, toBool(chosen({filter:String}, value)) AS passes
FROM (
    SELECT if(asked IN ('prefix', 'pattern'), label, 0) AS label, if(asked = 'shape', shape, 0) AS shape, if(asked = 'name', name, 0) AS name,
        multiIf(asked = 'tenant', tenant, asked = 'datacenter', toString(datacenter), '') AS other, sum(sampled) AS sampled
    FROM summaries
    WHERE {{> ../parts/covering_buckets}} AND kind IN ('operation', 'mutation', 'attempt', 'conflict')
    GROUP BY label, shape, name, other) AS b
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS l ON l.label = b.label
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS s ON s.shape = b.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS t ON t.name = b.name
GROUP BY value
ORDER BY sampled DESC, value;

-- The keys and ranges that were accessed or fought over in the window, with repeats.
CREATE OR REPLACE VIEW window_keys AS
SELECT tenant, key, end_key, text, label, toUInt64(sampled) AS sampled FROM key_buckets({{> ../parts/questions/window_args}})
UNION ALL
SELECT tenant, begin_key, end_key, toString(text), label, toUInt64(sampled)
FROM conflict_buckets({{> ../parts/questions/window_args}}, resolution = 0);

-- What a printed key may stand for. Each row says that in `tenant`, text that starts with `printed` is of keys that start
-- with the bytes `key_hex`. That is a directory's path and its prefix, or all of a `typed` text and the key that a template prints so.
CREATE OR REPLACE VIEW key_stems AS
WITH {{> ../parts/questions/range_text}}, {{> ../parts/questions/names}}, {typed:Array(String)} AS typed,
    replaceOne(b.text, ' .. all within', '') AS decoded, decoded != '' AND has(typed, decoded) AS is_whole,
    if(is_whole, bounds_of(key, end_key)[1], left(key, l.directory_length)) AS stem
SELECT named(b.tenant) AS tenant, if(is_whole, decoded, l.directory) AS printed, hex(stem) AS key_hex
FROM window_keys({{> ../parts/questions/window_args}}) AS b
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS l ON l.label = b.label
WHERE stem != '' AND (is_whole OR (l.directory != '' AND arrayExists(one -> startsWith(one || ' ', l.directory || ' '), typed)))
GROUP BY tenant, printed, key_hex
ORDER BY length(printed) DESC, sum(sampled) DESC, tenant, key_hex;

-- The `top` busiest keys and ranges as reports print them, in the form of `filter_values`.
CREATE OR REPLACE VIEW key_values AS
WITH {{> ../parts/questions/range_text}}
SELECT range_text(tenant, text, key, end_key, l.directory, l.directory_length) AS value, sampled
FROM (
    SELECT tenant, key, end_key, max(k.text) AS text, max(k.label) AS label, sum(k.sampled) AS sampled
    FROM window_keys({{> ../parts/questions/window_args}}) AS k
    GROUP BY tenant, key, end_key
    ORDER BY sampled DESC, tenant, key, end_key
    LIMIT {top:UInt32}) AS b
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS l ON l.label = b.label
ORDER BY sampled DESC, value;
