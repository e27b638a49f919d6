-- Every view, in order of dependence. They hold no data, so an edit here needs no migration: the
-- next start replaces them all. Statements end with a semicolon at the end of a line.
{{> views/summaries}}
{{> views/rows}}
{{> views/buckets}}
{{> views/coverage}}
{{> views/chosen}}

-- Each question that Grafana, the reports and people ask is one view. docs/investigating.md lists them, and
-- docs/schema.md says how they are built. The files in parts/ are definitions for a WITH clause or lists of
-- arguments, since ClickHouse has no functions that belong to one database.
{{> views/filters}}
{{> views/load}}
{{> views/latency}}
{{> views/keys}}
{{> views/shards}}
{{> views/servers}}
{{> views/conflicts}}
{{> views/recent}}
{{> views/attempts}}
{{> views/storage}}
{{> views/naming}}
{{> views/profiled}}
{{> views/health}}
{{> views/totals}}
{{> views/signals}}
{{> views/server_signals}}
{{> views/episodes}}
{{> views/advice}}
{{> views/findings}}
{{> views/changes}}
{{> views/gate}}
{{> views/alerts}}
