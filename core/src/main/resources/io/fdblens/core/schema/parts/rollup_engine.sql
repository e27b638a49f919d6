ENGINE = {{#engine}}AggregatingMergeTree{{/engine}}
PARTITION BY month
PRIMARY KEY (cluster, step, bucket)
TTL toDateTime(expires)
