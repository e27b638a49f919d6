apiVersion: fdblens.io/v1alpha1
kind: ProfileAnalyzer
metadata: {name: @NAME@}
spec:
  clusterName: @NAME@
  @SOURCE@
  clickhouse: {url: "http://10.96.0.1:8123", database: @NAME@}
