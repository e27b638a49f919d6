# For `promtool test rules`. Each series has one value a minute.
rule_files: [rules.yaml]
tests:
  - name: the pipeline
    interval: 1m
    input_series:
      - {series: 'fdblens_ready{cluster="healthy",pod="a"}', values: 1x30}
      - {series: 'fdblens_lag_seconds{cluster="healthy",pod="a"}', values: 2x30}
      - {series: 'fdblens_headroom_seconds{cluster="healthy",pod="a"}', values: 600x30}
      - {series: 'fdblens_gaps_total{cluster="healthy",pod="a"}', values: 3x30}
      # A standby is not ready and reads nothing, which is no fault.
      - {series: 'fdblens_ready{cluster="healthy",pod="standby"}', values: 0x30}
      - {series: 'fdblens_lag_seconds{cluster="healthy",pod="standby"}', values: 900x30}
      - {series: 'fdblens_headroom_seconds{cluster="healthy",pod="standby"}', values: 0x30}
      - {series: 'fdblens_ready{cluster="down"}', values: 1x9 0x20}
      - {series: 'fdblens_ready{cluster="behind"}', values: 1x30}
      - {series: 'fdblens_lag_seconds{cluster="behind"}', values: 400x30}
      - {series: 'fdblens_headroom_seconds{cluster="behind"}', values: 100x30}
      - {series: 'fdblens_gaps_total{cluster="behind"}', values: 0x4 1x30}
      - {series: 'fdblens_operator_unready{resource="a/orders",reason="Starting"}', values: 1x5 stale}
      - {series: 'fdblens_operator_unready{resource="a/orders",reason="OutOfMemory"}', values: _x6 1x20}
      - {series: 'fdblens_operator_unready{resource="a/paused",reason="Suspended"}', values: 1x30}
      - {series: 'fdblens_operator_profiling_left_on{cluster="old",resource="a/old",secret="s"}', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname, cluster, resource) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: count by (alertname, cluster, resource) (ALERTS{alertstate="firing"})
        eval_time: 13m
        exp_samples:
          - {labels: '{alertname="FdblensResourceNotReady",resource="a/orders"}', value: 1}
          - {labels: '{alertname="FdblensIngesterNotStoring",cluster="down"}', value: 1}
          - {labels: '{alertname="FdblensNearEndOfBuffer",cluster="behind"}', value: 1}
          - {labels: '{alertname="FdblensHistoryLost",cluster="behind"}', value: 1}
          - {labels: '{alertname="FdblensProfilingLeftOn",cluster="old",resource="a/old"}', value: 1}
      - expr: ALERTS{alertname="FdblensHistoryLost"}
        eval_time: 25m
        exp_samples: []

  - name: conflicts
    interval: 1m
    input_series:
      - {series: 'fdblens_transaction_samples_total{cluster="contended",name="pay"}', values: 0+100x20}
      - {series: 'fdblens_transaction_attempts_total{cluster="contended",name="pay"}', values: 0+10000x20}
      - {series: 'fdblens_transaction_commits_total{cluster="contended",name="pay"}', values: 0+6000x20}
      - {series: 'fdblens_transaction_conflicts_total{cluster="contended",name="pay"}', values: 0+4000x20}
      - {series: 'fdblens_transaction_samples_total{cluster="calm",name="pay"}', values: 0+100x20}
      - {series: 'fdblens_transaction_attempts_total{cluster="calm",name="pay"}', values: 0+10000x20}
      - {series: 'fdblens_transaction_commits_total{cluster="calm",name="pay"}', values: 0+9000x20}
      - {series: 'fdblens_transaction_conflicts_total{cluster="calm",name="pay"}', values: 0+1000x20}
      # Many sampled reads, and only two sampled commits a minute.
      - {series: 'fdblens_transaction_samples_total{cluster="few",name="pay"}', values: 0+100x20}
      - {series: 'fdblens_transaction_attempts_total{cluster="few",name="pay"}', values: 0+10000x20}
      - {series: 'fdblens_transaction_commits_total{cluster="few",name="pay"}', values: 0+100x20}
      - {series: 'fdblens_transaction_conflicts_total{cluster="few",name="pay"}', values: 0+100x20}
    alert_rule_test:
      - alertname: FdblensManyCommitsConflict
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: contended}
            exp_annotations:
              summary: 40% of the commits on contended conflict.
              description: The Conflicts dashboard and fdblens report name the keys and the transactions.
