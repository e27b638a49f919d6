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
