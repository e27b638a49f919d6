apiVersion: v1
kind: Config
current-context: sandbox
clusters:
  - name: sandbox
    cluster: {server: "%s", certificate-authority: "%s"}
users:
  - name: sandbox
    user: {token: "%s"}
contexts:
  - name: sandbox
    context: {cluster: sandbox, user: sandbox, namespace: "%s"}
