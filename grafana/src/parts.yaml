# What the dashboards in dashboards/ are made of. docs/grafana.md says how to rebuild the JSON.

dashboard:
  schemaVersion: 41
  editable: true
  graphTooltip: 1
  tags: [fdblens]
  time: {from: now-1h, to: now}
  links:
    - {type: dashboards, tags: [fdblens], title: fdblens, asDropdown: false, includeVars: true, keepTime: true,
       icon: dashboard, targetBlank: false, tooltip: ""}

datasource: {type: grafana-clickhouse-datasource, uid: "${datasource}"}

# A version below 4 would make the editor migrate the query.
target: {refId: A, editorType: sql, pluginVersion: 4.20.0}

# In SQL, $window and $scope stand for a view's first arguments, without and with the filters, and
# $x for the `value` of the variable x. A panel `ignores` the filters that its view cannot apply.
# Values travel percent-encoded, the one format that a backslash
# cannot break. Lists hold hex, so that a comma in a name is safe; All is `*`, which holds none.
window: cluster = $cluster, since = toUInt32($__fromTime), until = toUInt32($__toTime)

values:
  text: decodeURLComponent('${NAME:percentencode}')
  list: >-
    extractAll(unhex(replaceRegexpAll(decodeURLComponent('${NAME:percentencode}'), '[^0-9A-F]+', '0A')), '[^\n]+')
  number: toFloat64(decodeURLComponent('${NAME:percentencode}'))
  count: toUInt32(decodeURLComponent('${NAME:percentencode}'))
  search: "[trimBoth(decodeURLComponent('${NAME:percentencode}'))]"
  key: >-
    [decodeURLComponent(replaceRegexpAll(replaceAll('${NAME:percentencode}', '%5C%5C', '%5c'), '%5Cx([0-9A-Fa-f]{2})', '%\\1'))]
  moment: >-
    toUInt32(parseDateTimeBestEffort(if('${NAME:percentencode}' = '',
    toString(intDiv(toUInt32($__fromTime) + toUInt32($__toTime), 2)), decodeURLComponent('${NAME:percentencode}')), 'UTC'))

variables:
  datasource:
    model: {type: datasource, label: Data source, query: grafana-clickhouse-datasource,
      current: {text: fdblens, value: fdblens}}
  cluster:
    value: text
    sql: SELECT cluster FROM clusters
    model: {type: query, label: Cluster, refresh: 1}
  prefix:
    value: list
    filter: true
    sql: SELECT DISTINCT hex(prefix), prefix FROM label_names(cluster = $cluster) ORDER BY prefix
    model: {label: Prefix, <<: &several {type: query, refresh: 2, multi: true, includeAll: true, allValue: "*",
      current: {text: All, value: $__all}}}
  pattern:
    value: list
    filter: true
    sql: SELECT DISTINCT hex(pattern), pattern FROM label_names(cluster = $cluster) ORDER BY pattern
    model: {label: Pattern, <<: *several}
  name:
    value: list
    filter: true
    sql: SELECT DISTINCT hex(description), description FROM name_texts(cluster = $cluster) ORDER BY description
    model: {label: Name, description: The debug identifier with its ids taken out, <<: *several}
  tenant:
    value: list
    filter: true
    sql: SELECT hex(tenant), tenant FROM tenants($window)
    model: {label: Tenant, <<: *several}
  shape:
    value: list
    filter: true
    sql: SELECT DISTINCT hex(description), description FROM shape_names(cluster = $cluster) ORDER BY description
    model: {label: Shape, <<: *several}
  operation:
    value: list
    filter: true
    sql: SELECT hex(operation), arrayJoin(['get', 'get_range', 'get_version', 'commit']) AS operation
    model: {label: Operation, <<: *several}
  datacenter:
    value: list
    filter: true
    sql: SELECT hex(datacenter), datacenter FROM datacenters($window)
    model: {label: Data centre, <<: *several}
  key:
    value: key
    filter: true
    model: {type: textbox, label: Key starts with, query: "", description: 'As fdbcli writes it, such as \x15\x18'}
  debug_id:
    value: search
    filter: true
    model: {type: textbox, label: Debug id starts with, query: ""}
  percentile:
    value: number
    model: {type: custom, label: Percentile, query: "50,90,95,99,99.9", current: {text: "99", value: "99"}}
  depth:
    value: count
    model: {type: custom, label: Region bytes, query: "1,2,4,8,12,16,24,32", current: {text: "8", value: "8"}}
  kind:
    value: text
    model: {type: custom, label: Heatmap of, query: "all,read,scan,write", current: {text: all, value: all}}
  rank_by:
    value: text
    model: {type: custom, label: Rank by, query: "conflicts,wasted", current: {text: conflicts, value: conflicts}}
  at:
    value: moment
    model: {type: textbox, label: Release time, query: "",
      description: "Such as 2027-01-02 09:30, in UTC unless it has an offset. Empty: the middle of the time range"}
  attempt:
    value: text
    model: {type: textbox, label: Attempt, query: "", description: The id of an attempt that began in the time range}

annotations:
  notes:
    model: {name: Annotations & Alerts, builtIn: 1, type: dashboard, enable: true, hide: true, iconColor: blue,
      datasource: {type: grafana, uid: "-- Grafana --"}}
  deploys:
    model: {name: Deploys, enable: true, iconColor: purple, datasource: {type: grafana, uid: "-- Grafana --"},
      target: {type: tags, tags: [deploy], matchAny: true, limit: 100}}
  gaps:
    sql: SELECT from_time AS time, to_time AS timeEnd, text FROM gaps($window)
    model: {name: History gaps, enable: true, iconColor: red}
  release:
    sql: SELECT toDateTime($at) AS time, 'Before and after' AS text
    model: {name: Release time, enable: true, iconColor: orange}

# A link goes on a column, and may need hidden columns.
links:
  attempt:
    column: example_id
    title: Open this attempt
    needs: &moment {example_ms: toString(toUInt64(toDateTime(example_time)) * 1000)}
    # An example's time may be that of its five-minute bucket.
    url: &attempt /d/fdblens-attempt?${datasource:queryparam}&${cluster:queryparam}&var-attempt=${__value.raw:percentencode}&time=${__data.fields.example_ms}&time.window=620000
  winner:
    {column: winner_id, title: Open the winner, needs: *moment, url: *attempt}
  prefix:
    column: prefix
    title: Hot spots in this prefix
    needs: {prefix_hex: hex(prefix)}
    url: /d/fdblens-keys?$context&var-prefix=${__data.fields.prefix_hex}
  pattern:
    column: pattern
    title: Hot spots in this pattern
    needs: {pattern_hex: hex(pattern)}
    url: /d/fdblens-keys?$context&var-pattern=${__data.fields.pattern_hex}
  shape:
    column: shape
    title: Attempts of this shape
    needs: {shape_hex: hex(shape)}
    url: /d/fdblens-attempts?$context&var-shape=${__data.fields.shape_hex}
  name:
    column: name
    title: Attempts of this name
    needs: {name_hex: hex(name)}
    url: /d/fdblens-attempts?$context&var-name=${__data.fields.name_hex}
  # The view's column `filter` says whether the transaction is a name or a shape.
  transaction:
    column: transaction
    title: Attempts of this transaction
    needs: {filter_name: toString(filter), transaction_hex: hex(transaction)}
    url: /d/fdblens-attempts?$context&var-${__data.fields.filter_name}=${__data.fields.transaction_hex}
  # A finding leads to its keys, its conflicts, its attempts or its servers, whichever it is about.
  finding:
    column: subject
    title: Look closer
    needs:
      page: >-
        multiIf(finding = 'Contended range', 'conflicts', finding = 'Hot server', 'placement',
        subject = name OR subject = shape OR pattern = '(no key)', 'attempts', 'keys')
      filter_name: multiIf(page != 'attempts', 'pattern', subject = name, 'name', 'shape')
      filter_hex: hex(multiIf(filter_name = 'pattern', pattern, filter_name = 'name', name, shape))
    url: /d/fdblens-${__data.fields.page}?$context&var-${__data.fields.filter_name}=${__data.fields.filter_hex}
  alike:
    column: shape
    title: Attempts of this shape
    needs: {shape_hex: hex(shape)}
    url: /d/fdblens-attempts?${__url_time_range}&${datasource:queryparam}&${cluster:queryparam}&var-shape=${__data.fields.shape_hex}
  contended:
    column: pattern
    title: The conflicts of this pattern
    needs: {pattern_hex: hex(pattern)}
    url: /d/fdblens-conflicts?$context&var-pattern=${__data.fields.pattern_hex}
  tenant:
    column: tenant
    title: This tenant alone
    needs: {tenant_hex: hex(tenant)}
    url: /d/fdblens-overview?${__url_time_range}&${datasource:queryparam}&${cluster:queryparam}&var-tenant=${__data.fields.tenant_hex}
  key:
    column: key_text
    title: Keys and operations from here
    needs: &key {key_link: escaped_key}
    url: /d/fdblens-keys?$context&var-key=${__data.fields.key_link:percentencode}
  range:
    column: key_text
    title: Losers and winners on this range
    needs: *key
    url: /d/fdblens-conflicts?$context&var-key=${__data.fields.key_link:percentencode}

context: ${__url_time_range}&${datasource:queryparam}&${cluster:queryparam}&${datacenter:queryparam}&${tenant:queryparam}

# Grafana 11 hides a column by the first setting, and later versions by the second.
hidden: {custom.hidden: true, custom.hideFrom.viz: true}

# Settings for a table's columns, beyond their titles and units. Grafana divides the width evenly among the columns
# that have none, before it applies minWidth. So all short columns have a width: numbers get theirs from their title.
columns:
  # Grafana 11 wraps text by the first setting, and later versions by the second.
  advice: &prose {custom.cellOptions: {type: auto, wrapText: true}, custom.wrapText: true}
  evidence: *prose
  message: *prose
  reason: *prose
  detail: *prose
  key_text: &long {custom.inspect: true}
  lost_on: *long
  shape: *long
  subject: *long
  transaction: *long
  losing_transaction: *long
  winning_transaction: *long
  winner: *long
  became: *long
  pattern: *long
  prefix: *long
  trend: {custom.width: 250}
  # The panel's text for no rows would otherwise fill an empty cell, and be a link.
  example_id: &id {custom.width: 180, noValue: ""}
  winner_id: *id
  event_time: &time {custom.width: 200}
  example_time: *time
  from_time: *time
  to_time: *time
  heard_at: *time
  during: {custom.width: 150, <<: *prose}
  finding: {custom.width: 140, <<: *prose}
  outcome: {custom.width: 170}
  mutation_type: {custom.width: 180}
  kind: &word {custom.width: 80}
  contention: *word
  counted: *word
  operation: &words {custom.width: 110}
  measure: *words
  priority: *words
  state: *words
  blame: *words
  datacenter: *words
  estimate: {decimals: 0}
  level: &coloured
    custom.width: 90
    custom.cellOptions: {type: color-text}
    mappings:
      - type: value
        options: {error: {color: red}, high: {color: red}, worse: {color: red}, fail: {color: red},
          cannot judge: {color: red}, pass: {color: green}, unclear: {color: orange}, less work: {color: orange}, warning: {color: orange},
          medium: {color: orange}, new: {color: orange}, ok: {color: green}, better: {color: green}}
  severity: *coloured
  verdict: {<<: *coloured, custom.width: 130}

kinds:
  table:
    format: 1
    model:
      type: table
      options: {showHeader: true, cellHeight: sm}
      fieldConfig: {defaults: {color: {mode: fixed, fixedColor: text}, custom: {minWidth: 120}}}
  stat:
    format: 1
    model:
      type: stat
      options: {colorMode: none, graphMode: none, textMode: value_and_name, reduceOptions: {calcs: [lastNotNull]}}
      fieldConfig: {defaults: {noValue: "-"}}
  lines:
    format: 0
    model:
      type: timeseries
      options: &legend
        legend: {showLegend: true, displayMode: list, placement: bottom, calcs: []}
        tooltip: {mode: multi, sort: desc}
      fieldConfig: {defaults: {min: 0, color: {mode: palette-classic}, custom: {drawStyle: line, showPoints: auto}}}
  stack:
    format: 0
    model:
      type: timeseries
      options: *legend
      fieldConfig:
        defaults:
          min: 0
          color: {mode: palette-classic}
          custom: {drawStyle: bars, barAlignment: 1, fillOpacity: 80, lineWidth: 0, stacking: {mode: normal}}
  heatmap:
    format: 0
    model:
      type: heatmap
      options:
        calculate: false
        cellGap: 0
        color: {mode: scheme, scheme: Oranges, steps: 64, exponent: 0.5, fill: dark-orange, reverse: false}
        filterValues: {le: 1.0e-9}
        legend: {show: true}
        tooltip: {mode: single}
      fieldConfig: {defaults: {}}
  bars:
    format: 1
    model:
      type: barchart
      options: {showValue: never, legend: {showLegend: false, displayMode: list, placement: bottom, calcs: []}}
      fieldConfig: {defaults: {custom: {fillOpacity: 80, lineWidth: 0}}}

# Panels that several dashboards have.
panels:
  notices:
    title: Status
    description: Why the window is empty or incomplete, if it is.
    columns: [level, message]
    from: notices($scope)
    height: 4
    model: {options: {showHeader: false}}
  outcomes:
    title: Commits against conflicts
    description: Estimated attempts a second, by how they ended. Only error 1020 is a conflict.
    kind: stack
    sql: SELECT time, outcome, rate AS Value FROM outcome_series($scope) ORDER BY time
    unit: ops
    ignores: [key]
  durations:
    title: Duration of attempts
    description: From the first request to the end of the last, with the time spent idle in the client.
    kind: lines
    columns: [time, p50, p99]
    from: attempt_series($scope, detail = 'chart')
  load:
    title: Load by pattern
    description: >-
      Load is the time that clients spent waiting, divided by the time that passed: 2 means two
      requests under way at any moment. The series add up to the whole.
    kind: stack
    sql: SELECT time, name, load AS Value FROM load_series($scope, dimension = 'pattern') ORDER BY time
    unit: short
  operations:
    title: Recent operations
    description: The newest sampled operations. A search for a key or a debug id covers the newest million.
    columns: [event_time, operation, key_text, latency, bytes, error, example_id, debug_id]
    from: recent_operations($scope, top = 100)
    links: [attempt]
    height: 10
