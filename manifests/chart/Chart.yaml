apiVersion: v2
name: fdblens
description: Keeps the history of FoundationDB's client transaction profiles in ClickHouse
type: application
version: 0.1.0-SNAPSHOT
appVersion: 0.1.0-SNAPSHOT
# The CRD's rules use CEL's quantity library.
kubeVersion: ">=1.29.0-0"
