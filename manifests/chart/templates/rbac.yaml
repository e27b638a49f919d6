{{- $name := include "fdblens.name" . }}
{{- $global := include "fdblens.globalName" . -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "fdblens.labels" . | nindent 4 }}
{{- include "fdblens.grant" (dict "root" . "name" (print $name "-home") "namespace" .Release.Namespace "rules" "files/home-rules.yaml") }}
{{- range .Values.watchNamespaces }}
{{- include "fdblens.grant" (dict "root" $ "name" $global "namespace" . "rules" "files/rules.yaml") }}
{{- else }}
{{- include "fdblens.grant" (dict "root" . "name" $global "rules" "files/rules.yaml") }}
{{- end }}
{{- if and .Values.watchNamespaces .Values.rbac.clusterWideFinalizers }}
{{- include "fdblens.grant" (dict "root" . "name" $global "rules" "files/finalizer-rules.yaml") }}
{{- end }}
