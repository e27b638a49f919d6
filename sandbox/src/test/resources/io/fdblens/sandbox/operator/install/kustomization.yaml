# The shipped base, polling more often and giving up sooner.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../../../../../../../../manifests/base
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/args/3, value: --resync=3}
      - {op: replace, path: /spec/template/spec/containers/0/args/4, value: --cleanup-deadline=45}
