{{- $grafana := .Values.grafana }}
{{- if and (eq $grafana.delivery "operator") (or $grafana.dashboards $grafana.alerts) }}
{{- $group := first (.Files.Get "files/alerts.yaml" | fromYaml).groups }}
{{- $name := .Release.Name }}
{{- include "fdblens.grafanaObject" (list . "GrafanaFolder" $name) }}
  title: {{ $group.folder }}
{{- if $grafana.dashboards }}
{{- range $path, $json := .Files.Glob "files/dashboards/*.json" }}
{{- include "fdblens.grafanaObject" (list $ "GrafanaDashboard" (print $name "-" (base $path | trimSuffix ".json"))) }}
  folderRef: {{ $name }}
  json: {{ toString $json | toJson }}
{{- end }}
{{- end }}
{{- if $grafana.alerts }}
{{- include "fdblens.grafanaObject" (list . "GrafanaAlertRuleGroup" $name) }}
  folderRef: {{ $name }}
  interval: {{ $group.interval }}
  rules:
    {{- toYaml $group.rules | nindent 4 }}
{{- end }}
{{- end }}
