apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {greeting: hello}
---
apiVersion: batch/v1
kind: Job
metadata: {name: once}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      volumes:
        - {name: settings, configMap: {name: settings}}
        - {name: shared, emptyDir: {}}
      initContainers:
        - name: first
          image: fdblens
          command: [cp, /etc/settings/greeting, /shared/copy]
          volumeMounts: [{name: settings, mountPath: /etc/settings}, {name: shared, mountPath: /shared}]
      containers:
        - name: main
          image: example.org/fdblens:1
          command: [sh, -c, 'test ! -e "$KUBECONFIG" && echo "$$(cat /data/copy) $(WHO) $1" > /dev/termination-log; exit 3', sh]
          args: ["--listen=0.0.0.0:8080"]
          ports: [{containerPort: 8080}]
          env: [{name: WHO, valueFrom: {secretKeyRef: {name: login, key: user}}}]
          volumeMounts: [{name: shared, mountPath: /data}]
