{{- /* A template, since Helm never upgrades what is under crds/. */}}
{{- if .Values.crd.install }}
{{- .Files.Get "files/crd.yaml" }}
{{- end }}
