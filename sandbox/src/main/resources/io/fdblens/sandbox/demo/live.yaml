apiVersion: fdblens.io/v1alpha1
kind: ProfileAnalyzer
metadata:
  name: shop
spec:
  clusterName: shop
  clusterFile:
    connectionString: "@CONNECTION@"
  sampleRate: 0.25
  bufferSize: 100M
  prefixes: [/users, /orders, /events, /sessions, /config, /stats]
  clickhouse:
    url: "@CLICKHOUSE@"
