# Replace the URL with that of your copy of this repository, and the image with your build.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: fdblens
  namespace: flux-system
spec:
  url: https://git.example.com/platform/fdblens.git
  ref: {branch: main}
  interval: 10m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: fdblens-operator
  namespace: flux-system
spec:
  sourceRef: {kind: GitRepository, name: fdblens}
  path: ./manifests/base
  images:
    - {name: fdblens, newName: registry.example.com/fdblens}
  interval: 10m
  prune: true
  wait: true
---
# Your ProfileAnalyzers. Flux reads their conditions, so it needs no health expression.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: profile-analyzers
  namespace: flux-system
spec:
  dependsOn:
    - name: fdblens-operator
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./profile-analyzers
  interval: 10m
  prune: true
  wait: true
  timeout: 5m
