resyncSeconds: 3
imagePullSecrets: [{name: registry}]
schemaLogin: {secretName: schema}
defaults:
  clickhouse:
    database: fleet
    credentialsSecretRef: {name: login}
  pod:
    labels: {cost-centre: platform}
networkPolicy:
  enabled: true
  metricsFrom: [{namespaceSelector: {matchLabels: {team: monitoring}}}]
  clickhouse: [{ports: [{port: 8123}]}]
  foundationDB: [{ports: [{port: 4500, endPort: 4501}]}]
