-- For 500 s, 500 attempts a second each read one hot key and four keys of their own.
INSERT INTO attempts (cluster, expires, details_expire, sample_rate, start_time, shape,
    op_type, op_key, op_end_rest, op_end_shared, op_label, op_size, op_latency_us)
SELECT 'crowded', now() + 86400, now() + 86400, 0.01, toDateTime({start:UInt32} + intDiv(number, 500)), 1,
    arrayWithConstant(5, 'get'), arrayMap(i -> if(i = 0, '/hot', hex(MD5(toString(5 * number + i)))), range(5)),
    arrayWithConstant(5, ''), arrayWithConstant(5, 0),
    arrayWithConstant(5, 1), arrayWithConstant(5, 10), arrayWithConstant(5, 500)
FROM (SELECT arrayJoin(range(250000)) AS number)
