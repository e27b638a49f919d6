# Generated from the Java records by ./fdblens manifests. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: profileanalyzers.fdblens.io
  labels:
    app.kubernetes.io/name: fdblens
  # Deleting the CRD deletes every resource, so no tool may prune it.
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: fdblens.io
  scope: Namespaced
  names:
    kind: ProfileAnalyzer
    plural: profileanalyzers
    singular: profileanalyzer
    shortNames: [fdbpa]
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
    - {name: Rate, type: number, jsonPath: .status.sampleRate}
    - {name: Lag, type: integer, jsonPath: .status.lagSeconds, description: In seconds.}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
    schema:
      openAPIV3Schema:
