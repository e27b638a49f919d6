{{- if .Values.podMonitors.enabled }}
{{- range $component, $namespaces := dict "operator" (list .Release.Namespace) "ingester" .Values.watchNamespaces }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ $.Release.Name }}-{{ $component }}
  namespace: {{ $.Release.Namespace }}
  labels:
    {{- merge (dict "app.kubernetes.io/name" "fdblens") $.Values.podMonitors.labels | toYaml | nindent 4 }}
spec:
  namespaceSelector:
    {{- if $namespaces }}
    matchNames: {{ toJson $namespaces }}
    {{- else }}
    any: true
    {{- end }}
  selector:
    matchLabels:
      app.kubernetes.io/name: fdblens
      app.kubernetes.io/component: {{ $component }}
  podMetricsEndpoints:
    - port: metrics
{{- end }}
{{- end }}
