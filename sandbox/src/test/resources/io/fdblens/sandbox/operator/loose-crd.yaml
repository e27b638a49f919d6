# Stands for the CRD of another release, which let in what today's refuses.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: profileanalyzers.fdblens.io
spec:
  group: fdblens.io
  scope: Namespaced
  names: {kind: ProfileAnalyzer, plural: profileanalyzers}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
