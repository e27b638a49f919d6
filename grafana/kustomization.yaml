# ConfigMaps for the sidecar of Grafana's Helm chart. Apply them in a namespace that it watches.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
generatorOptions:
  disableNameSuffixHash: true
configMapGenerator:
  - name: fdblens-dashboards
    options:
      labels: {grafana_dashboard: "1"}
    files:
      - fdblens-attempt.json=dashboards/attempt.json
      - fdblens-attempts.json=dashboards/attempts.json
      - fdblens-changes.json=dashboards/changes.json
      - fdblens-conflicts.json=dashboards/conflicts.json
      - fdblens-keys.json=dashboards/keys.json
      - fdblens-overview.json=dashboards/overview.json
      - fdblens-pipeline.json=dashboards/pipeline.json
  - name: fdblens-alerts
    options:
      labels: {grafana_alert: "1"}
    files:
      - fdblens-alerts.yaml=provisioning/alerting/fdblens.yaml
