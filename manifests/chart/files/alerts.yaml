# Each view has its own window, which ends at the time of evaluation. Only the first rule also
# fires when ClickHouse cannot be asked, so that one outage gives one alert.
apiVersion: 1
groups:
  - orgId: 1
    name: fdblens
    folder: FoundationDB
    interval: 1m
    rules:
      - uid: fdblens-ingester-silent
        title: The ingester is silent
        condition: B
        for: 2m
        noDataState: OK
        execErrState: Error
        labels: {severity: critical}
        annotations:
          summary: >-
            The ingester of {{ $labels.cluster }} has not reported for two minutes. History is lost once
            the profile buffer wraps.
        data:
          - refId: A
            datasourceUid: fdblens
            relativeTimeRange: {from: 600, to: 0}
            model:
              refId: A
              editorType: sql
              format: 1
              rawSql: SELECT cluster, silence FROM heartbeat_silence(at = toUInt32($__toTime))
          - refId: B
            datasourceUid: __expr__
            model: {refId: B, type: threshold, expression: A, conditions: [{evaluator: {type: gt, params: [120]}}]}
      - uid: fdblens-ingester-behind
        title: The ingester is near the buffer's end
        condition: B
        for: 2m
        noDataState: OK
        execErrState: KeepLast
        labels: {severity: warning}
        annotations:
          summary: >-
            The ingester of {{ $labels.cluster }} is over halfway back in the profile buffer. Raise
            readBudget or bufferSize, or lower sampleRate.
        data:
          - refId: A
            datasourceUid: fdblens
            relativeTimeRange: {from: 600, to: 0}
            model:
              refId: A
              editorType: sql
              format: 1
              rawSql: SELECT cluster, lag_share FROM buffer_lag(at = toUInt32($__toTime))
          - refId: B
            datasourceUid: __expr__
            model: {refId: B, type: threshold, expression: A, conditions: [{evaluator: {type: gt, params: [0.5]}}]}
      - uid: fdblens-history-lost
        title: History was lost
        condition: B
        for: 0s
        noDataState: OK
        execErrState: KeepLast
        labels: {severity: warning}
        annotations:
          summary: >-
            {{ $labels.cluster }} lost history ({{ $labels.reason }}) in the last 15 minutes. The
            dashboards show the span in red.
        data:
          - refId: A
            datasourceUid: fdblens
            relativeTimeRange: {from: 600, to: 0}
            model:
              refId: A
              editorType: sql
              format: 1
              rawSql: SELECT cluster, reason, losses FROM recent_losses(at = toUInt32($__toTime))
          - refId: B
            datasourceUid: __expr__
            model: {refId: B, type: threshold, expression: A, conditions: [{evaluator: {type: gt, params: [0]}}]}
      - uid: fdblens-conflict-share
        title: Many commits conflict
        condition: B
        for: 5m
        noDataState: OK
        execErrState: KeepLast
        labels: {severity: warning}
        annotations:
          summary: >-
            Over 20% of the commits on {{ $labels.cluster }} conflict.
        data:
          - refId: A
            datasourceUid: fdblens
            relativeTimeRange: {from: 600, to: 0}
            model:
              refId: A
              editorType: sql
              format: 1
              rawSql: SELECT cluster, conflict_share FROM recent_conflict_share(at = toUInt32($__toTime))
          - refId: B
            datasourceUid: __expr__
            model: {refId: B, type: threshold, expression: A, conditions: [{evaluator: {type: gt, params: [0.2]}}]}
      - uid: fdblens-new-hot-key
        title: A key has become hot
        condition: B
        for: 5m
        noDataState: OK
        execErrState: KeepLast
        labels: {severity: warning}
        annotations:
          summary: >-
            {{ $labels.key_text }} now takes over 10% of the {{ $labels.kind }}s on {{ $labels.cluster }}.
        data:
          - refId: A
            datasourceUid: fdblens
            relativeTimeRange: {from: 600, to: 0}
            model:
              refId: A
              editorType: sql
              format: 1
              rawSql: SELECT cluster, kind, key_text, count_share FROM new_hot_keys(at = toUInt32($__toTime))
          - refId: B
            datasourceUid: __expr__
            model: {refId: B, type: threshold, expression: A, conditions: [{evaluator: {type: gt, params: [0.1]}}]}
