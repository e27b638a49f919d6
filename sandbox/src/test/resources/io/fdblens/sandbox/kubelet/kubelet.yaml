apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
# Its API lets anyone in, which is acceptable only on the loopback of a private namespace.
address: 127.0.0.1
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
failSwapOn: false
protectKernelDefaults: true
makeIPTablesUtilChains: false
resolvConf: ""
volumePluginDir: "@HOME@/volume-plugins"
# These two need no CAP_SYS_RESOURCE.
oomScoreAdj: 0
maxOpenFiles: 20000
# The disk is the whole machine's, and may well be nearly full.
evictionHard: {memory.available: 100Mi}
imageGCHighThresholdPercent: 100
