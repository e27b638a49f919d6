apiVersion: v1
kind: ConfigMap
metadata: {name: fdb-config}
data: {cluster-file: "@CONNECTION@"}
---
apiVersion: v1
kind: Secret
metadata: {name: clickhouse-login}
stringData: {username: drill, password: "@PASSWORD@"}
