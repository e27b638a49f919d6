-- Every view, in order of dependence. They hold no data, so an edit here needs no migration: the
-- next start replaces them all. Statements end with a semicolon at the end of a line.
{{> views/summaries}}
{{> views/rows}}
{{> views/windows}}
{{> views/coverage}}

-- Each question that Grafana, the reports and people ask is one view. docs/investigating.md lists them.
-- `filters` maps a filter's name to the values to keep. An absent or empty list keeps everything.
-- The chosen_* parts are the rollup rows that pass, at the view's `resolution`, with n for their sampled
-- count. They are parts because ClickHouse analyses a view again for each view around it, and looks
-- names up by IN because it runs a scalar subquery even for a filter that is not set.
{{> views/filters}}
{{> views/load}}
{{> views/latency}}
{{> views/keys}}
{{> views/shards}}
{{> views/servers}}
{{> views/conflicts}}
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
