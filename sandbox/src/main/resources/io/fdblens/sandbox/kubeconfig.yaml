apiVersion: v1
kind: Config
current-context: sandbox
clusters:
  - name: sandbox
    cluster: {server: "@URL@", certificate-authority: "@CA@"}
users:
  - name: sandbox
    user: {token: "@TOKEN@"}
contexts:
  - name: sandbox
    context: {cluster: sandbox, user: sandbox, namespace: "@NAMESPACE@"}
