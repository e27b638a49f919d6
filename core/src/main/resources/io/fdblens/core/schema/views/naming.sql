-- The entries of `prefixes` and `patterns` that the ingester last ran with, and whether each has matched a key.
CREATE OR REPLACE VIEW configured_keys AS
SELECT cluster, JSONExtractString(definition, 'prefix') AS field, JSONExtractString(definition, 'name') AS entry,
    toBool(endsWith(JSONExtractString(definition, 'definition'), ' matched')) AS matched,
    JSONExtractString(definition, 'suggestion') AS hint
FROM (SELECT cluster, max(document).2 AS definition FROM summaries WHERE kind = 'name' AND id = 'configured' GROUP BY cluster, label)
WHERE field != '';

-- What `notices` says of the names: Load that has none, and configuration that gives none.
CREATE OR REPLACE VIEW naming_notices AS
WITH (field -> (cluster, field) IN (SELECT cluster, label FROM labels WHERE cluster = {cluster:String} AND key_pattern = '(other)')) AS lacks_pattern,
    (field -> (cluster, field) IN (SELECT cluster, label FROM labels WHERE cluster = {cluster:String} AND key_prefix = '(other)')) AS lacks_prefix,
    (field -> (cluster, field) IN (SELECT cluster, shape FROM shapes WHERE cluster = {cluster:String} AND description = '(other)')) AS lacks_shape
SELECT 'warning' AS level, concat(toString(round(100 * cause.1)), '% of Load has the ', cause.2) AS message
FROM (
    SELECT arrayJoin([
        (sumIf(load, lacks_pattern(label)) / sum(load), concat('pattern (other): more kinds of key are in use than can be kept, ',
            'most likely because ids are taken for names. Describe those keys under `patterns`.')),
        (sumIf(load, lacks_prefix(label) AND NOT lacks_pattern(label)) / sum(load), concat('prefix (other): more directories, stores or ',
            'customers are in use than can be kept, and only the busy ones are named. List their parent under `prefixes` to count them as one.')),
        (sumIf(load, lacks_shape(shape)) / sum(load), concat('shape (other): its attempts touch more than 64 patterns each, or more ',
            'shapes are in use than can be kept. Describe their keys under `patterns` to join them.'))]) AS cause
    FROM (SELECT cluster, label, shape, latency_us / if(sample_rate > 0, sample_rate, 1) AS load
        FROM operation_buckets({{> ../parts/window_args}}, resolution = 0)))
WHERE cause.1 > 0.05
UNION ALL
SELECT if(hints = '', 'note', 'warning'),
    concat('No sampled key has matched ', if(count() = 1, 'this entry', concat('these ', toString(count()), ' entries')),
    ' of `', field, '`: ', arrayStringConcat(arraySlice(arraySort(groupArray(concat(entry, if(hint = '', '', concat(' (', hint, ')'))))), 1, 10), '; '),
    if(count() > 10, '; and more.', '.'))
FROM (SELECT *, max(hint) OVER (PARTITION BY field) AS hints FROM configured_keys WHERE cluster = {cluster:String} AND NOT matched)
GROUP BY field, hints;
