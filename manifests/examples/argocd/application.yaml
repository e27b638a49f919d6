# Replace the URL with that of your copy of this repository, and the image with your build.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: fdblens
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/platform/fdblens.git
    targetRevision: main
    path: manifests/base
    kustomize:
      images: [fdblens=registry.example.com/fdblens]
  destination:
    server: https://kubernetes.default.svc
    namespace: fdblens-system
  syncPolicy:
    automated: {prune: true, selfHeal: true}
