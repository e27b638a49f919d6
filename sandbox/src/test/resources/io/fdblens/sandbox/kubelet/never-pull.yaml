# The node's images are imported, and there is no registry to pull a -SNAPSHOT from.
spec:
  template:
    metadata:
      annotations:
        fdblens.io/defaults: "pod: {imagePullPolicy: Never}"
    spec:
      containers:
        - {name: operator, imagePullPolicy: Never}
