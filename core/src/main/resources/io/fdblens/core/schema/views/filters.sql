-- The values that the filters offer.

CREATE OR REPLACE VIEW label_names AS
{{> ../parts/questions/label_names}};

CREATE OR REPLACE VIEW shape_names AS
{{> ../parts/questions/shape_names}};

CREATE OR REPLACE VIEW datacenters AS
WITH {{> ../parts/questions/names}}
SELECT DISTINCT named(toString(b.datacenter)) AS datacenter
FROM shape_buckets({{> ../parts/questions/window_args}}, resolution = 0) AS b
ORDER BY datacenter;
