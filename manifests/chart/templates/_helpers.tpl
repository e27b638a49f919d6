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

{{- define "fdblens.ingesterImage" -}}
{{ .Values.ingesterImage | default (include "fdblens.image" .) }}
{{- end }}

{{- /* Takes the root and an image. A -SNAPSHOT tag is pushed again and again, so it is always pulled. */}}
{{- define "fdblens.pullPolicy" -}}
{{ (first .).Values.image.pullPolicy | default (ternary "Always" "" (hasSuffix "-SNAPSHOT" (last .))) }}
{{- end }}

{{- /* The operator's --defaults: the values' own, with the chart's pull secrets and pull policy. */}}
{{- define "fdblens.defaults" -}}
{{- $pod := dict }}
{{- with .Values.imagePullSecrets }}
{{- $_ := set $pod "imagePullSecrets" . }}
{{- end }}
{{- with include "fdblens.pullPolicy" (list . (include "fdblens.ingesterImage" .)) }}
{{- $_ := set $pod "imagePullPolicy" . }}
{{- end }}
{{- $given := .Values.defaults | default dict }}
{{- dict "clickhouse" ($given.clickhouse | default dict) "pod" (mergeOverwrite $pod ($given.pod | default dict)) | toJson }}
{{- end }}

{{- /* A NetworkPolicy. Takes root, namespace, component and egress, which is a list of rules. */}}
{{- define "fdblens.networkPolicy" }}
{{- $policy := .root.Values.networkPolicy }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ .root.Release.Name }}-{{ .component }}
  namespace: {{ .namespace }}
  labels: {app.kubernetes.io/name: fdblens}
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: fdblens
      app.kubernetes.io/component: {{ .component }}
  policyTypes: [Ingress, Egress]
  {{- if and $policy.metricsFrom (has .component (list "operator" "ingester")) }}
  ingress:
    - from: {{ toJson $policy.metricsFrom }}
      ports: [{port: metrics}]
  {{- end }}
  egress: {{ concat $policy.dns .egress | toJson }}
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
