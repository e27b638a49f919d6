# Grafana fills the variables from its environment.
apiVersion: 1
datasources:
  - name: fdblens
    uid: fdblens
    type: grafana-clickhouse-datasource
    access: proxy
    jsonData:
      host: $FDBLENS_CLICKHOUSE_HOST
      port: 8123
      protocol: http
      secure: false
      username: fdblens_grafana
      defaultDatabase: fdb_profiles
      # The driver asks for 5 s more than this, which the role must allow.
      queryTimeout: "30"
    secureJsonData:
      password: $FDBLENS_GRAFANA_PASSWORD
