# ConfigMaps for the sidecar of Grafana's Helm chart. Apply them in a namespace that it watches.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
generatorOptions:
  disableNameSuffixHash: true
configMapGenerator:
  # One for each dashboard: together they are too large for the annotation that kubectl apply adds.
  - name: fdblens-dashboard-attempt
    options: {labels: {grafana_dashboard: "1"}}
    files: [fdblens-attempt.json=dashboards/attempt.json]
  - name: fdblens-dashboard-attempts
    options: {labels: {grafana_dashboard: "1"}}
    files: [fdblens-attempts.json=dashboards/attempts.json]
  - name: fdblens-dashboard-changes
    options: {labels: {grafana_dashboard: "1"}}
    files: [fdblens-changes.json=dashboards/changes.json]
  - name: fdblens-dashboard-conflicts
    options: {labels: {grafana_dashboard: "1"}}
    files: [fdblens-conflicts.json=dashboards/conflicts.json]
  - name: fdblens-dashboard-keys
    options: {labels: {grafana_dashboard: "1"}}
    files: [fdblens-keys.json=dashboards/keys.json]
  - name: fdblens-dashboard-overview
    options: {labels: {grafana_dashboard: "1"}}
    files: [fdblens-overview.json=dashboards/overview.json]
  - name: fdblens-dashboard-pipeline
    options: {labels: {grafana_dashboard: "1"}}
    files: [fdblens-pipeline.json=dashboards/pipeline.json]
  - name: fdblens-dashboard-placement
    options: {labels: {grafana_dashboard: "1"}}
    files: [fdblens-placement.json=dashboards/placement.json]
  - name: fdblens-alerts
    options: {labels: {grafana_alert: "1"}}
    files: [fdblens-alerts.yaml=provisioning/alerting/fdblens.yaml]
