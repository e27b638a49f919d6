apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - profileanalyzers.fdblens.io.yaml
