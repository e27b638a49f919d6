# Enough of the FoundationDB operator's CRD to hold its objects.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: foundationdbclusters.apps.foundationdb.org
spec:
  group: apps.foundationdb.org
  scope: Namespaced
  names: {kind: FoundationDBCluster, plural: foundationdbclusters}
  versions:
    - name: v1beta2
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
