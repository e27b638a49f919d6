-- Each question that Grafana, the reports and people ask is one view. docs/investigating.md lists them.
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
