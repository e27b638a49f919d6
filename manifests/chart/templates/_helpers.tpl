{{- define "fdblens.name" -}}
{{ .Release.Name | trimSuffix "-operator" }}-operator
{{- end }}

{{- /* Objects outside the release's namespace are named after it, so that releases can coexist. */}}
{{- define "fdblens.globalName" -}}
{{ include "fdblens.name" . }}-{{ .Release.Namespace }}
{{- end }}

{{- define "fdblens.labels" -}}
app.kubernetes.io/name: fdblens
app.kubernetes.io/component: operator
{{- end }}

{{- define "fdblens.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{- /* A role and its binding. Takes root, name, rules and, for a Role, namespace. */}}
{{- define "fdblens.grant" -}}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
{{ include "fdblens.grantMetadata" . }}
rules:
  {{- .root.Files.Get .rules | trim | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
{{ include "fdblens.grantMetadata" . }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ .name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "fdblens.name" .root }}
    namespace: {{ .root.Release.Namespace }}
{{- end }}

{{- define "fdblens.grantMetadata" -}}
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ . }}
  {{- end }}
  labels:
    {{- include "fdblens.labels" .root | nindent 4 }}
{{- end }}

{{- /* The start of an object of the Grafana operator. Takes the root, the kind and the name. */}}
{{- define "fdblens.grafanaObject" }}
{{- $root := index . 0 }}
---
apiVersion: grafana.integreatly.org/v1beta1
kind: {{ index . 1 }}
metadata:
  name: {{ index . 2 }}
  namespace: {{ $root.Release.Namespace }}
  labels: {app.kubernetes.io/name: fdblens}
spec:
  instanceSelector: {{ toJson $root.Values.grafana.instanceSelector }}
  allowCrossNamespaceImport: true
{{- end }}
