{{- if eq .Values.grafana.delivery "sidecar" }}
{{- if .Values.grafana.dashboards }}
{{- range $path, $json := .Files.Glob "files/dashboards/*.json" }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $.Release.Name }}-dashboard-{{ base $path | trimSuffix ".json" }}
  namespace: {{ $.Release.Namespace }}
  labels: {app.kubernetes.io/name: fdblens, grafana_dashboard: "1"}
data:
  fdblens-{{ base $path }}: {{ toString $json | toJson }}
{{- end }}
{{- end }}
{{- if .Values.grafana.alerts }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-alerts
  namespace: {{ .Release.Namespace }}
  labels: {app.kubernetes.io/name: fdblens, grafana_alert: "1"}
data:
  fdblens-alerts.yaml: {{ .Files.Get "files/alerts.yaml" | toJson }}
{{- end }}
{{- end }}
