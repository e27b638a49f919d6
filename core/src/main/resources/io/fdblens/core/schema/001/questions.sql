-- Each question that Grafana, the reports and people ask is one view. docs/investigating.md lists them.
-- `filters` maps a filter's name to the values to keep. An absent or empty list keeps everything.
-- The chosen_* parts are the rollup rows that pass, at the view's `resolution`, with n for their sampled
-- count. They are parts because ClickHouse analyses a view again for each view around it, and looks
-- names up by IN because it runs a scalar subquery even for a filter that is not set.
{{> questions/filters}}
{{> questions/load}}
{{> questions/latency}}
{{> questions/keys}}
{{> questions/conflicts}}
{{> questions/attempts}}
{{> questions/health}}
{{> questions/findings}}
{{> questions/changes}}
{{> questions/alerts}}
