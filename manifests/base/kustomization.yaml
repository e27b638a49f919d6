apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../crds
  - crd-protection.yaml
  - namespace.yaml
  - operator.yaml
configurations:
  - image-fields.yaml
