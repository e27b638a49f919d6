-- Blames one read range of each attempt that failed with 1020.
--
-- The winner is the first sampled commit to write into a read range after the loser's read version.
-- A failed commit has no version, so the winner must have come no later than the loser's commit,
-- by versions or, since an idle cluster hands out old read versions, by the clients' clocks. The
-- winner's own commit latency stands in for the loser's, which is not recorded.
--
-- With no winner, the range that was written most is blamed. Ties go to a range over a single key,
-- and then to the one that fewest losers read.
INSERT INTO blames (cluster, batch, day, expires, event_time, transaction_id, debug_id, datacenter,
    tenant, sample_rate, shape, wasted_us, label, begin_key, end_key, winner_id, winner_shape)
{{> ../parts/in_one_block}} (
WITH
    losers AS (
        SELECT transaction_id, debug_id, datacenter, tenant, sample_rate, shape, duration_us, read_version,
            read_label, read_begin, read_end, commit_offset_us AS elapsed,
            toUnixTimestamp64Micro(start_time) + elapsed AS failed_at
        FROM attempts
        WHERE cluster = {cluster:String} AND batch > {blame_after:UInt64} AND batch <= {blame_through:UInt64}
            AND error_code = 1020 AND {{> ../parts/is_new}}),
    (SELECT (minIf(read_version, read_version > 0) - 10000000, max(read_version) + 10000000) FROM losers) AS span,
    writers AS (
        SELECT transaction_id, shape, tenant, mutation_type, mutation_is_range, mutation_key, mutation_end,
            write_begin, write_end, read_begin, read_end, error_code,
            if(commit_distance = 0, 0, read_version + commit_distance) AS version,
            toUnixTimestamp64Micro(start_time) + commit_offset_us AS sent_at,
            arrayLast((us, type) -> type = 'commit', op_latency_us, op_type) AS slack
        FROM attempts
        WHERE cluster = {cluster:String} AND batch > {winners_after:UInt64} AND batch <= {batch:UInt64}
            AND read_version BETWEEN span.1 AND span.2),
    writes AS (
        WITH arrayMap((is_range, type) -> is_range OR type = 'set_versionstamped_key', mutation_is_range, mutation_type) AS counts
        SELECT transaction_id AS writer, shape AS writer_shape, tenant, version, sent_at, slack, key, key_end
        FROM writers
        ARRAY JOIN arrayConcat(arrayFilter((k, c) -> c, mutation_key, counts), write_begin) AS key,
            arrayConcat(arrayFilter((k, c) -> c, mutation_end, counts), write_end) AS key_end),
    loser_reads AS (
        SELECT transaction_id, tenant, read_version, elapsed, failed_at, key_label, begin, end
        FROM losers ARRAY JOIN read_label AS key_label, read_begin AS begin, read_end AS end),

    -- Two ranges overlap if one begins inside the other. A range cannot be joined by key, so it meets
    -- the keys that start with its stem, which its two ends share, in nearby slots of 16 commits each.
    ((low, high) -> arrayFirst(n -> left(low, n) = left(high, n),
        [128, 96, 64, 56, 48, 40, 36, 32, 28, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0])) AS stem_length,
    ((lows, highs) -> arrayMap((low, high) -> stem_length(low, high),
        arrayFilter((low, high) -> high != '', lows, highs), arrayFilter(high -> high != '', highs))) AS stem_lengths,
    (SELECT (arrayPushFront(arrayFilter((v, i) -> i % 16 = 0, versions, arrayEnumerate(versions)), 0), of_reads, of_writes)
        FROM (
            SELECT arraySort(groupUniqArrayIf(version, version > 0)) AS versions,
                groupUniqArrayArray(stem_lengths(read_begin, arrayMap(high -> if(error_code = 1020, high, ''), read_end))) AS of_reads,
                groupUniqArrayArray(stem_lengths(arrayConcat(mutation_key, write_begin), arrayConcat(mutation_end, write_end))) AS of_writes
            FROM writers)) AS layout,
    layout.1 AS edges,
    (v -> transform(roundDown(v, edges), edges, arrayEnumerate(edges), toUInt32(0))) AS slot_of,
    range(slot_of(read_version), slot_of(read_version + least(elapsed, 5000000) + 100000) + 2) AS slots,
    version > read_version AND read_version > 0 AND version <= read_version + 5000000
        AND (version <= read_version + elapsed + slack OR sent_at <= failed_at + slack) AS in_time,

    matches AS (
        SELECT transaction_id, key_label, begin, end, version, writer, writer_shape
        FROM (SELECT *, sipHash128(tenant, begin) AS place FROM loser_reads WHERE end = '') AS r
        ASOF JOIN (
            SELECT sipHash128(tenant, key) AS place, version, sent_at, slack, writer, writer_shape
            FROM writes WHERE version > 0 AND key_end = '') AS w
        ON r.place = w.place AND r.read_version < w.version
        WHERE in_time
        UNION ALL
        SELECT transaction_id, key_label, begin, end, version, writer, writer_shape
        FROM (
            SELECT *, cityHash64(tenant, slot_of(version), left(key, n), n) AS place
            FROM writes ARRAY JOIN layout.2 AS n WHERE version > 0) AS w
        JOIN (
            WITH stem_length(begin, end) AS n
            SELECT * EXCEPT tenant, cityHash64(tenant, arrayJoin(slots), left(begin, n), n) AS place
            FROM loser_reads WHERE end != '') AS r USING place
        WHERE begin <= key AND key < end AND in_time
        UNION ALL
        SELECT transaction_id, key_label, begin, end, version, writer, writer_shape
        FROM (
            SELECT *, cityHash64(tenant, arrayJoin(slots), left(begin, n), n) AS place
            FROM loser_reads ARRAY JOIN layout.3 AS n) AS r
        JOIN (
            WITH stem_length(key, key_end) AS n
            SELECT * EXCEPT tenant, cityHash64(tenant, slot_of(version), left(key, n), n) AS place
            FROM writes WHERE version > 0 AND key_end != '') AS w USING place
        WHERE key <= begin AND begin < key_end AND in_time),

    -- A running count of writes in key order, taken at both ends of each range. Failed commits
    -- count too: they show where writers aim.
    heat AS (
        SELECT tenant, begin, end, sum(side * written) AS writes_into, any(readers) AS read_by
        FROM (
            SELECT *, sum(n) OVER (ORDER BY tenant, at, n ROWS UNBOUNDED PRECEDING) AS written
            FROM (
                SELECT tenant, multiIf(side < 0, begin, end = '', concat(begin, '\0'), end) AS at,
                    toUInt64(0) AS n, begin, end, readers, side
                FROM (SELECT tenant, begin, end, count() AS readers FROM loser_reads GROUP BY tenant, begin, end)
                ARRAY JOIN [-1, 1] AS side
                UNION ALL
                SELECT tenant, key, count(), '', '', 0, 0 FROM writes GROUP BY tenant, key))
        WHERE side != 0
        GROUP BY tenant, begin, end),

    verdicts AS (
        SELECT transaction_id, argMin((key_label, begin, end, writer, writer_shape), rank) AS verdict
        FROM (
            SELECT transaction_id, key_label, begin, end, toString(writer) AS writer, writer_shape,
                (0, version, 0, toUInt64(0), begin, writer) AS rank
            FROM matches
            UNION ALL
            SELECT transaction_id, key_label, begin, end, '', 0, (1, -writes_into, end = '', read_by, begin, '')
            FROM loser_reads JOIN heat USING (tenant, begin, end))
        GROUP BY transaction_id)

SELECT {cluster:String}, {batch:UInt64}, {day:Date}, toDateTime({expires:UInt32}),
    fromUnixTimestamp64Micro(failed_at, 'UTC'), transaction_id, debug_id, datacenter, tenant, sample_rate, shape,
    duration_us, verdict.1, verdict.2, if(verdict.3 = '', concat(verdict.2, '\0'), verdict.3), verdict.4, verdict.5
FROM losers LEFT JOIN verdicts USING (transaction_id))
