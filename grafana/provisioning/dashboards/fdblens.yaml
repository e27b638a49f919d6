apiVersion: 1
providers:
  - name: fdblens
    folder: FoundationDB
    type: file
    options:
      path: /var/lib/grafana/dashboards/fdblens
