# Specs for HelmUpgradeTest. Between them they use every field that the last release had.
tls:
  clusterName: Orders (east)
  clusterFile: {secretKeyRef: {name: fdb, key: cluster-file}}
  sampleRate: 1
  bufferSize: 100000000
  readBudget: 32000000
  captureMutationValues: true
  prefixes:
    - /users
    - '\x15\x18'
    - {bytes: /orders, name: orders}
    - {text: /sessions}
    - {tuple: [events, 1]}
    - {directory: shop/orders}
  retention: {operations: 3, mutations: 2, rollups: 10}
  foundationDB:
    tls: {secretName: fdb, verifyPeers: Check.Valid=1}
  clickhouse:
    url: '@HTTPS@'
    database: private
    credentialsSecretRef: {name: fdb, usernameKey: user, passwordKey: pass}
    ca: {secretKeyRef: {name: fdb, key: ca.crt}}
unmanaged:
  clusterFile: {configMapKeyRef: {name: fdb, key: cluster-file}}
  capture_mutation_values: false
  readBudget: 16MiB
  foundationDB: {versions: [7.3.63], clientImage: mirror/fdb-kubernetes-monitor}
  pod:
    resources: {requests: {cpu: 50m}, limits: {memory: 1Gi}}
    env: [{name: JAVA_OPTS, value: -Xmx200m}]
    nodeSelector: {kubernetes.io/arch: amd64}
    tolerations: [{key: spot, operator: Exists}]
    affinity:
      nodeAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 1, preference: {matchExpressions: [{key: disk, operator: Exists}]}}
    priorityClassName: monitoring
    imagePullSecrets: [{name: registry}]
    securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
    labels: {team: shop}
    annotations: {example.com/owner: shop}
suspended:
  clusterFile: {foundationDBClusterRef: {name: fdb}}
  sampleRate: 0.5
  bufferSize: 50MB
  deletionPolicy: Retain
pinned:
  clusterFile: {connectionString: '@PINNED@'}
  sampleRate: 0.5
  bufferSize: 64Mi
  pod: {image: 'fdblens:released'}
  clickhouse:
    url: '@HTTPS@'
    database: pinned
    credentialsSecretRef: {name: fdb, usernameKey: user, passwordKey: pass}
    ca: {configMapKeyRef: {name: fdb, key: ca}}
recorded:
  capture: {claimName: captures, path: monday.gz}
sharded:
  capture: {claimName: captures, path: monday.gz}
  clickhouse:
    url: '@HTTP@'
    database: sharded
    topology: {cluster: analytics, replicated: false, nodes: ['@HTTP@']}
