-- The values that the filters offer.

CREATE VIEW IF NOT EXISTS label_names AS
{{> ../../parts/questions/label_names}};

CREATE VIEW IF NOT EXISTS shape_names AS
{{> ../../parts/questions/shape_names}};

CREATE VIEW IF NOT EXISTS datacenters AS
WITH {{> ../../parts/questions/names}}
SELECT DISTINCT named(toString(b.datacenter)) AS datacenter
FROM shape_buckets({{> ../../parts/questions/window_args}}, resolution = 0) AS b
ORDER BY datacenter;
