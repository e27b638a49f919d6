apiVersion: fdblens.io/v1alpha1
kind: ProfileAnalyzer
metadata:
  name: shop
spec:
  clusterName: shop
  capture: {claimName: captures, path: release-2.fdbkv.gz}
  prefixes: [/users, /orders, /events, /sessions, /config, /stats]
  clickhouse:
    url: "@CLICKHOUSE@"
