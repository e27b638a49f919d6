{{- /* kubectl delete -k heeds no annotation, and deletes the CRD before it deletes this policy. */}}
{{- if and .Values.crd.install (semverCompare ">=1.30.0-0" .Capabilities.KubeVersion.Version) }}
{{- .Files.Get "files/crd-protection.yaml" }}
{{- end }}
