image:
  repository: fdblens
  # Default: the chart's appVersion.
  tag: ""
  # Also for ingesters and Jobs. Default: Always for a -SNAPSHOT tag, and otherwise Kubernetes' own.
  pullPolicy: ""
# Also for ingesters and Jobs, which need Secrets of these names in their own namespaces.
imagePullSecrets: []

# The image of ingesters and Jobs whose resource names none. Default: the operator's. Set it to
# upgrade the operator without restarting the ingesters.
ingesterImage: ""
# Where FoundationDB's client libraries are copied from. The tags are FoundationDB releases.
clientImage: foundationdb/fdb-kubernetes-monitor
# Which release each library is copied from, such as ["7.3.78"] for nodes without AVX.
clientVersions: []

# For resources that leave these out. Write them as in a resource's spec. The Secrets and ConfigMaps
# that they name are looked up in each resource's namespace.
defaults:
  clickhouse: {}
  pod: {}

schemaLogin:
  # A Secret in the release's namespace with username, password and, for a private CA, ca.crt. The
  # operator makes the schema of defaults.clickhouse with it, and sends it to no other server.
  secretName: ""

# The namespaces to watch, each through a Role. Empty means all, through a ClusterRole.
watchNamespaces: []

crd:
  # Helm upgrades the CRD with the release and keeps it on uninstall. Turn this off for a second
  # release in one cluster.
  install: true

rbac:
  # With watchNamespaces: also lets the operator see and patch ProfileAnalyzers in every namespace.
  # Deleting a namespace deletes its Role, and without this the finalizer could then not be removed.
  clusterWideFinalizers: true

# One replica leads, and the others stand by.
replicas: 1
# The longest time between two reads of a resource's Secrets, ConfigMaps and heartbeat.
resyncSeconds: 15
# How long each try to turn profiling off may take.
cleanupDeadlineSeconds: 120

resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 384Mi}
javaOptions: -Xmx192m -Xmn16m -XX:TieredStopAtLevel=1
env: []
podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 4059
  runAsGroup: 4059
  seccompProfile: {type: RuntimeDefault}

# NetworkPolicies that allow only the flows listed in docs/security.md.
networkPolicy:
  enabled: false
  # Where ingesters run. Default: watchNamespaces.
  namespaces: []
  # Who may read /metrics, as the "from" of an ingress rule. Empty means nobody.
  metricsFrom: []
  # Each is a list of egress rules. The last two must be given.
  dns:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
  apiServer:
    - ports: [{port: 443}, {port: 6443}]
  clickhouse: []
  foundationDB: []

# PodMonitors for the operator and the ingesters. Needs the Prometheus operator.
podMonitors:
  enabled: false
  labels: {}

# Alerts on the pipeline and on conflicts. Needs the Prometheus operator.
prometheusRule:
  enabled: false
  labels: {}

grafana:
  dashboards: false
  alerts: false
  # sidecar: labelled ConfigMaps for the sidecar in Grafana's chart.
  # operator: resources of the Grafana operator, for the instances that instanceSelector matches.
  delivery: sidecar
  # Empty matches every instance.
  instanceSelector: {}
