# What the ingester's pod and the profiling Job's have in common. It meets the restricted Pod
# Security level.
metadata: {}
spec:
  automountServiceAccountToken: false
  enableServiceLinks: false
  terminationGracePeriodSeconds: 15
  securityContext:
    runAsNonRoot: true
    runAsUser: 4059
    runAsGroup: 4059
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: fdblens
      env:
        - {name: FDBLENS_TERMINATION_LOG, value: /dev/termination-log}
        - {name: FDB_NETWORK_OPTION_TRACE_LOG_GROUP, value: fdblens}
      resources:
        requests: {cpu: 100m, memory: 512Mi}
        limits: {memory: 768Mi}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: tmp, mountPath: /tmp}
  volumes:
    - {name: tmp, emptyDir: {}}
