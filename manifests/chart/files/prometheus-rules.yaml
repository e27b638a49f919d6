# Alerting rules for Prometheus. The chart puts them in a PrometheusRule; without the Prometheus
# operator, list this file under rule_files.
groups:
  - name: fdblens
    rules:
      - alert: FdblensResourceNotReady
        # The reason is left out, so that a change of reason does not start the wait again.
        expr: max by (resource) (fdblens_operator_unready{reason!="Suspended"}) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The ProfileAnalyzer {{ $labels.resource }} is not ready.
          description: Its status names the cause and the remedy. See it with kubectl describe.

      - alert: FdblensIngesterNotStoring
        expr: max by (cluster) (fdblens_ready) == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: No ingester stores the history of {{ $labels.cluster }}.
          description: The ingester's log and its /readyz name the cause.

      - alert: FdblensNearEndOfBuffer
        expr: |
          max by (cluster) (
            fdblens_lag_seconds / clamp_min(fdblens_lag_seconds + fdblens_headroom_seconds, 1)
              and fdblens_ready == 1
          ) > 0.5
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The ingester of {{ $labels.cluster }} is behind by over half of the profile buffer.
          description: Records will be trimmed unread. Raise readBudget or bufferSize, or lower sampleRate.

      - alert: FdblensHistoryLost
        expr: sum by (cluster) (increase(fdblens_gaps_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Some history of {{ $labels.cluster }} was lost.
          description: The view history_gaps says when, how much and why.

      - alert: FdblensProfilingLeftOn
        expr: max by (cluster, resource) (fdblens_operator_profiling_left_on) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Profiling could not be turned off on the cluster that {{ $labels.resource }} read.
          description: Its clients still copy written values into the profile buffer. Turn it off with fdbcli.

      - alert: FdblensManyCommitsConflict
        # A share of a few samples means nothing, so at least 100 are needed.
        expr: |
          sum by (cluster) (rate(fdblens_transaction_conflicts_total[5m]))
            / sum by (cluster) (
              rate(fdblens_transaction_conflicts_total[5m]) + rate(fdblens_transaction_commits_total[5m]))
            > 0.2
          and sum by (cluster) (
            increase(fdblens_transaction_samples_total[5m])
              * (rate(fdblens_transaction_conflicts_total[5m]) + rate(fdblens_transaction_commits_total[5m]))
              / (rate(fdblens_transaction_attempts_total[5m]) > 0)
          ) >= 100
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: '{{ $value | humanizePercentage }} of the commits on {{ $labels.cluster }} conflict.'
          description: The Conflicts dashboard and fdblens report name the keys and the transactions.
