apiVersion: v1
kind: Namespace
metadata:
  name: fdblens-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
