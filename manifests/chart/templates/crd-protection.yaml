{{- /* kubectl delete -k ignores the annotations that protect the CRD. It tries the CRD before this policy, which refuses. */}}
{{- if and .Values.crd.install (semverCompare ">=1.30.0-0" .Capabilities.KubeVersion.Version) }}
{{- .Files.Get "files/crd-protection.yaml" }}
{{- end }}
