# Generated from the chart by ./fdblens manifests. Do not edit.
---
# Source: fdblens/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: fdblens-operator
  namespace: fdblens-system
  labels:
    app.kubernetes.io/name: fdblens
    app.kubernetes.io/component: operator
---
# Source: fdblens/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fdblens-operator-fdblens-system
  labels:
    app.kubernetes.io/name: fdblens
    app.kubernetes.io/component: operator
rules:
  - apiGroups: [fdblens.io]
    resources: [profileanalyzers]
    verbs: [get, list, watch, patch]
  - apiGroups: [fdblens.io]
    resources: [profileanalyzers/status]
    verbs: [patch]
  # For owner references that block the owner's deletion.
  - apiGroups: [fdblens.io]
    resources: [profileanalyzers/finalizers]
    verbs: [update]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch]
  # By name only, as a resource names them.
  - apiGroups: [""]
    resources: [configmaps, secrets]
    verbs: [get]
  - apiGroups: [apps.foundationdb.org]
    resources: [foundationdbclusters]
    verbs: [get]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
# Source: fdblens/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fdblens-operator-fdblens-system
  labels:
    app.kubernetes.io/name: fdblens
    app.kubernetes.io/component: operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fdblens-operator-fdblens-system
subjects:
  - kind: ServiceAccount
    name: fdblens-operator
    namespace: fdblens-system

---
# Source: fdblens/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: fdblens-operator-home
  namespace: fdblens-system
  labels:
    app.kubernetes.io/name: fdblens
    app.kubernetes.io/component: operator
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [fdblens-operator]
    verbs: [get, update, patch]
  # The key of the pods' hashes, and the copies of cluster files that profiling is turned off with.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, create, update, delete]
  # The Jobs that use those copies, and what became of them.
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, create]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
# Source: fdblens/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: fdblens-operator-home
  namespace: fdblens-system
  labels:
    app.kubernetes.io/name: fdblens
    app.kubernetes.io/component: operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: fdblens-operator-home
subjects:
  - kind: ServiceAccount
    name: fdblens-operator
    namespace: fdblens-system
---
# Source: fdblens/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: fdblens-operator
  namespace: fdblens-system
  labels:
    app.kubernetes.io/name: fdblens
    app.kubernetes.io/component: operator
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: fdblens
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: fdblens
        app.kubernetes.io/component: operator
      annotations:
        # An annotation, unlike a ConfigMap, restarts the operator when it changes.
        fdblens.io/defaults: "{\"clickhouse\":{},\"pod\":{\"imagePullPolicy\":\"Always\"}}"
    spec:
      serviceAccountName: fdblens-operator
      enableServiceLinks: false
      securityContext:
        runAsGroup: 4059
        runAsNonRoot: true
        runAsUser: 4059
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: operator
          image: fdblens:0.1.0-SNAPSHOT
          imagePullPolicy: Always
          args:
            - operator
            - --image=$(FDBLENS_IMAGE)
            - --client-image=foundationdb/fdb-kubernetes-monitor
            - --resync=15
            - --cleanup-deadline=120
            - --listen=0.0.0.0:8080
            - --log-format=json
            - --defaults=/etc/fdblens/defaults/defaults.yaml
          env:
            - name: FDBLENS_IMAGE
              value: fdblens:0.1.0-SNAPSHOT
            - name: FDBLENS_TERMINATION_LOG
              value: /dev/termination-log
            - name: JAVA_OPTS
              value: "-Xmx192m -Xmn16m -XX:TieredStopAtLevel=1"
          ports:
            - name: metrics
              containerPort: 8080
          startupProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 3
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 20
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            limits:
              memory: 384Mi
            requests:
              cpu: 100m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
            - name: defaults
              mountPath: /etc/fdblens/defaults
              readOnly: true
      volumes:
        - name: tmp
          emptyDir: {}
        - name: defaults
          downwardAPI:
            items:
              - path: defaults.yaml
                fieldRef:
                  fieldPath: metadata.annotations['fdblens.io/defaults']
