apiVersion: v1
kind: PersistentVolume
metadata: {name: captures}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadOnlyMany]
  hostPath: {path: "@CAPTURES@"}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: captures}
spec:
  accessModes: [ReadOnlyMany]
  resources: {requests: {storage: 1Gi}}
