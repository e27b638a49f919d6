a.cluster AS cluster, toString(a.transaction_id) AS transaction_id, a.debug_id AS debug_id,
a.datacenter AS datacenter, a.tenant AS tenant, nullIf(a.sample_rate, 0) AS sample_rate,
a.start_time AS attempt_time, a.shape AS shape_id, a.name AS name_id
