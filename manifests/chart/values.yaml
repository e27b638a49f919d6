image:
  repository: fdblens
  # Default: the chart's appVersion.
  tag: ""
imagePullSecrets: []

# The image of ingesters and Jobs whose resource names none. Default: the operator's. Set it to
# upgrade the operator without restarting the ingesters.
ingesterImage: ""
# Where FoundationDB's client libraries are copied from. The tags are FoundationDB releases.
clientImage: foundationdb/fdb-kubernetes-monitor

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
# The longest time between two looks at a resource's Secrets, ConfigMaps and heartbeat.
resyncSeconds: 15
# How long a deletion waits for profiling to be turned off.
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

# PodMonitors for the operator and the ingesters. Needs the Prometheus operator.
podMonitors:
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
