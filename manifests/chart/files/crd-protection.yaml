# Refuses the deletion of the CRD while the operator is installed. Removing both at once would
# leave every resource waiting for its finalizer, with profiling on. Needs Kubernetes 1.30.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: fdblens-keep-crd
  labels: {app.kubernetes.io/name: fdblens}
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [apiextensions.k8s.io]
        apiVersions: ["*"]
        operations: [DELETE]
        resources: [customresourcedefinitions]
        resourceNames: [profileanalyzers.fdblens.io]
  validations:
    - expression: "false"
      message: >-
        the CRD is kept so that the ProfileAnalyzers go on running; to remove it, first delete them
        while the operator runs, then uninstall the operator, and then delete the CRD
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: fdblens-keep-crd
  labels: {app.kubernetes.io/name: fdblens}
spec:
  policyName: fdblens-keep-crd
  validationActions: [Deny]
