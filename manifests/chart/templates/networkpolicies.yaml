{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- if not (and .clickhouse .foundationDB) }}
{{- fail "give networkPolicy.clickhouse and networkPolicy.foundationDB, each a list of egress rules" }}
{{- end }}
{{- $policy := . }}
{{- include "fdblens.networkPolicy" (dict "root" $ "namespace" $.Release.Namespace "component" "operator" "egress" (concat .apiServer .clickhouse)) }}
{{- include "fdblens.networkPolicy" (dict "root" $ "namespace" $.Release.Namespace "component" "cleanup" "egress" .foundationDB) }}
{{- range .namespaces | default $.Values.watchNamespaces }}
{{- include "fdblens.networkPolicy" (dict "root" $ "namespace" . "component" "ingester" "egress" (concat $policy.foundationDB $policy.clickhouse)) }}
{{- include "fdblens.networkPolicy" (dict "root" $ "namespace" . "component" "profiling" "egress" $policy.foundationDB) }}
{{- end }}
{{- end }}
{{- end }}
