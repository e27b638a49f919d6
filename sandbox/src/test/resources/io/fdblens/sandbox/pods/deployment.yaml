apiVersion: apps/v1
kind: Deployment
metadata: {name: server}
spec:
  selector: {matchLabels: {app: server}}
  template:
    metadata: {labels: {app: server}}
    spec:
      containers:
        - name: main
          image: fdblens
          command: [sh, -c, 'trap "echo stopping; exit 0" TERM; echo "$KUBECONFIG"; while sleep 0.1; do :; done']
