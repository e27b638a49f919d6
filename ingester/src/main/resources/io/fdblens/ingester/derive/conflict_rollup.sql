INSERT INTO conflict_rollup ({{> ../parts/rollup_names}},
    tenant, begin_key, end_key, shape, winner_shape, wasted_us, costliest)
{{> ../parts/in_one_block}} (
SELECT {{> ../parts/rollup_values}}, tenant, begin_key, end_key, shape, winner_shape, sum(wasted_us),
    max((wasted_us, transaction_id, toDateTime(subtractMicroseconds(event_time, wasted_us), 'UTC')))
FROM (
    SELECT *, intDiv(toUInt32(event_time), 10) AS tick, 1 AS n
    FROM blames WHERE {{> ../parts/this_batch}})
{{> ../parts/steps}}, tenant, begin_key, end_key, shape, winner_shape)
