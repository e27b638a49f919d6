-- The values that the filters offer, and the names that questions join to the numbers in stored rows.

-- Each label's prefix and pattern. Label 0 is for what has no key.
CREATE OR REPLACE VIEW label_names AS
SELECT label, key_prefix AS prefix, key_pattern AS pattern, directory, directory_length, suggestion
FROM labels WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt32(0), '(no key)', '(no key)', '', toUInt16(0), '';

-- Each shape's description.
CREATE OR REPLACE VIEW shape_names AS
SELECT shape, description FROM shapes WHERE cluster = {cluster:String};

-- Each transaction name's text. `tells` is whether it stands for a kind of transaction. A cluster's only name does
-- not, nor does one with no letters: that is what remains of the application's request ids.
CREATE OR REPLACE VIEW name_texts AS
SELECT name, description, match(description, '[A-Za-z]') AND uniqExact(description) OVER () > 1 AS tells
FROM transaction_names WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt32(0), '(none)', false;

-- The tenants that had attempts in the window.
CREATE OR REPLACE VIEW tenants AS
SELECT DISTINCT if(counted.tenant = '', '(none)', counted.tenant) AS tenant
FROM shape_buckets({{> ../parts/window_args}}, resolution = 0) AS counted
ORDER BY tenant;

-- The data centres whose clients made attempts in the window.
CREATE OR REPLACE VIEW datacenters AS
SELECT DISTINCT if(counted.datacenter = '', '(none)', toString(counted.datacenter)) AS datacenter
FROM shape_buckets({{> ../parts/window_args}}, resolution = 0) AS counted
ORDER BY datacenter;

-- The values of one filter that occur in the window, and whether each passes `filters`. `filter` is prefix, pattern,
-- name, shape, tenant or datacenter.
CREATE OR REPLACE VIEW filter_values AS
WITH {{> ../parts/filters}},
    CAST({filter:String} AS Enum8('prefix', 'pattern', 'name', 'shape', 'tenant', 'datacenter')) AS asked
SELECT multiIf(asked = 'prefix', of_label.prefix, asked = 'pattern', of_label.pattern, asked = 'name', of_name.description,
        asked = 'shape', of_shape.description, named(per_id.other)) AS value,
    sum(per_id.sampled) AS sampled, toBool(if(asked = 'prefix', chosen_prefix(value), chosen({filter:String}, value))) AS passes
FROM (
    SELECT if(asked IN ('prefix', 'pattern'), label, 0) AS label, if(asked = 'shape', shape, 0) AS shape,
        if(asked = 'name', name, 0) AS name, multiIf(asked = 'tenant', tenant, asked = 'datacenter', toString(datacenter), '') AS other,
        sum(sampled) AS sampled
    FROM sample_buckets({{> ../parts/window_args}}, resolution = 0)
    GROUP BY label, shape, name, other) AS per_id
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = per_id.label
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = per_id.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = per_id.name
GROUP BY value
ORDER BY sampled DESC, value;

-- The keys and ranges that were accessed or fought over in the window, with repeats.
CREATE OR REPLACE VIEW window_keys AS
SELECT tenant, key, end_key, text, label, toUInt64(sampled) AS sampled FROM key_buckets({{> ../parts/window_args}})
UNION ALL
SELECT tenant, begin_key, end_key, toString(text), label, toUInt64(sampled)
FROM conflict_buckets({{> ../parts/window_args}}, resolution = 0);

-- What a printed key may stand for. Each row says that in `tenant`, text that starts with `printed` is of keys that start
-- with the bytes `key_hex`. That is a directory's path and its prefix, or all of a `typed` text and the key that a template prints so.
CREATE OR REPLACE VIEW key_stems AS
WITH {{> ../parts/key_text}},
    {typed:Array(String)} AS typed,
    replaceOne(seen.text, ' .. all within', '') AS decoded, decoded != '' AND has(typed, decoded) AS is_whole,
    if(is_whole, bounds_of(key, end_key)[1], left(key, of_label.directory_length)) AS stem
SELECT if(seen.tenant = '', '(none)', seen.tenant) AS tenant, if(is_whole, decoded, of_label.directory) AS printed, hex(stem) AS key_hex
FROM window_keys({{> ../parts/window_args}}) AS seen
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = seen.label
WHERE stem != '' AND (is_whole OR (of_label.directory != '' AND arrayExists(one -> startsWith(one || ' ', of_label.directory || ' '), typed)))
GROUP BY tenant, printed, key_hex
ORDER BY length(printed) DESC, sum(sampled) DESC, tenant, key_hex;

-- The `top` busiest keys and ranges as reports print them, in the form of `filter_values`.
CREATE OR REPLACE VIEW key_values AS
WITH {{> ../parts/key_text}}
SELECT range_text(tenant, text, key, end_key, of_label.directory, of_label.directory_length) AS value, sampled
FROM (
    SELECT tenant, key, end_key, max(seen.text) AS text, max(seen.label) AS label, sum(seen.sampled) AS sampled
    FROM window_keys({{> ../parts/window_args}}) AS seen
    GROUP BY tenant, key, end_key
    ORDER BY sampled DESC, tenant, key, end_key
    LIMIT {top:UInt32}) AS top_keys
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = top_keys.label
ORDER BY sampled DESC, value;
