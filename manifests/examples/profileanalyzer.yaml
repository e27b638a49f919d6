apiVersion: fdblens.io/v1alpha1
kind: ProfileAnalyzer
metadata:
  name: orders
spec:
  clusterName: prod-east
  clusterFile:
    configMapKeyRef: {name: orders-config, key: cluster-file}
  sampleRate: 0.01
  bufferSize: 100M
  captureMutationValues: false
  prefixes:
    - /users
    - /orders
    - '\x15\x18'
    - {tuple: [events, 1], name: events}
    - {directory: shop/inventory}
  clickhouse:
    url: http://clickhouse.analytics:8123
    database: fdb_profiles
    credentialsSecretRef: {name: clickhouse-login}
