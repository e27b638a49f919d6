- apiGroups: [fdblens.io]
  resources: [profileanalyzers]
  verbs: [get, list, watch, patch]
