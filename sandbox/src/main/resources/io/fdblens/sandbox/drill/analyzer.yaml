apiVersion: v1
kind: Secret
metadata: {name: fdb-tls}
data: {tls.crt: "@CERTIFICATE@", tls.key: "@KEY@", ca.crt: "@CERTIFICATE@"}
---
apiVersion: fdblens.io/v1alpha1
kind: ProfileAnalyzer
metadata: {name: drill}
spec:
  clusterName: drill
  clusterFile:
    configMapKeyRef: {name: fdb-config, key: cluster-file}
  foundationDB:
    tls: {secretName: fdb-tls}
  sampleRate: @RATE@
  maxSamplesPerSecond: @CEILING@
  bufferSize: @BUFFER@
  clickhouse:
    url: "@CLICKHOUSE@"
    credentialsSecretRef: {name: clickhouse-login}
    ca:
      secretKeyRef: {name: fdb-tls, key: ca.crt}
