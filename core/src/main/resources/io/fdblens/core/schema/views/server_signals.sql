-- The signals of `Hot server`. docs/placement.md gives the rule.

-- For each server, the run of periods with the greatest excess over its limit (a maximum subarray, by Kadane's
-- method), if chance cannot explain it. `fair` is the share of accesses that an even spread would give its shards.
-- At `limit`, each of its shards is three times as busy as the others. `part` is the accesses times `fair`.
CREATE OR REPLACE VIEW server_signals AS
WITH {{> ../parts/questions/filters}}, if({until:UInt32} <= {since:UInt32} + 900, 10, greatest({step:UInt32}, 300)) AS key_step,
    -- The accesses of each server's shards in each period, beside those of all shards. Ranges that span shards are
    -- left out, since a record does not say where they were read. `rows` says which keys and transactions they were.
    server_periods AS (
        SELECT *, sum(own_part) OVER same_period AS total, sum(own_part) OVER (ORDER BY period_start) AS total_so_far,
            sum(variance * own_part / held) OVER same_period AS total_variance
        FROM (
            SELECT server, period_start, sum(weighted) AS held, sum(weighted / length(servers)) AS own_part,
                -- One attempt's keys often lie together, and are then no more evidence than one of them. The factor is
                -- the mean size of the attempt that a key belongs to, since the first n odd numbers add up to n squared.
                sum(pool_variance) + sum(key_variance) * greatest(2 * arrayAvg(arrayEnumerateUniq(groupArrayArray(attempts))) - 1, 1) AS variance,
                sum(pool_variance * agreement) AS ruled_out,
                groupArray((datacenter, tenant, busy_key, label, shape, name, width, sampled, unrated, weighted, bytes, example_id, bucket)) AS rows
            FROM (
                SELECT period_start, servers, datacenter, tenant, if(pooled OR k.sampled < 3, ('', '', ''), (key, end_key, text)) AS busy_key,
                    label, shape, name, max(k.width) AS width, sum(k.sampled) AS sampled, sum(k.unrated) AS unrated, sum(k.weighted) AS weighted,
                    sum(k.bytes) AS bytes, max(k.example_id) AS example_id, argMax(k.bucket, k.example_id) AS bucket,
                    sumIf(pow(k.weighted, 2), pooled) AS pool_variance, sumIf(pow(k.weighted, 2) / k.sampled, NOT pooled) AS key_variance,
                    groupArrayIf(cityHash64(k.example_id), NOT pooled) AS attempts, countIf(pooled) AS draws,
                    -- A pattern's total is exact. So the more of its drawn keys lie on one team, the less is left to chance.
                    sum(draws) OVER (PARTITION BY period_start, label, is_write, servers) / (1 + sum(draws) OVER (PARTITION BY period_start, label, is_write)) AS agreement
                FROM (
                    SELECT intDiv(toUInt32(a.bucket), key_step) * key_step AS period_start, servers, datacenter, tenant, key, end_key, text,
                        is_write, pooled, label, shape, name, max(a.width) AS width, sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * w) AS weighted,
                        sum(a.bytes * w) AS bytes, max(a.example_id) AS example_id, argMax(a.bucket, a.example_id) AS bucket
                    FROM shard_accesses({{> ../parts/questions/window_args}}, filters = map()) AS a
                    WHERE NOT crosses AND key < '\xff'
                    GROUP BY period_start, servers, datacenter, tenant, key, end_key, text, is_write, pooled, label, shape, name
                    HAVING sampled > 0) AS k
                GROUP BY period_start, servers, datacenter, tenant, busy_key, is_write, label, shape, name)
            ARRAY JOIN servers AS server
            GROUP BY server, period_start)
        WINDOW same_period AS (PARTITION BY period_start))
SELECT 'Hot server' AS finding, row.13 AS bucket, toUInt32(greatest(key_step, row.7)) AS period, toString(server) AS detail,
    row.4 AS label, row.2 AS tenant, row.3.1 AS key, row.3.2 AS end_key, row.3.3 AS text, row.5 AS shape, row.6 AS name,
    toUInt32(0) AS winner_shape, toUInt32(0) AS winner_name, row.8 AS sampled, row.9 AS unrated, row.10 AS weighted,
    weighted / 1e4 AS lost, row.11 AS bytes, weighted * fair_share AS part, tuple(toUInt32(0), row.12, bucket) AS example
FROM (
    SELECT server, run, arraySum(run.2) AS of_server, arraySum(run.3) AS of_all, of_server / of_all AS share,
        arraySum(p -> p.3 * p.7, run) / of_all AS fair_share, arraySum(run.5) AS own_variance, arraySum(run.6) AS all_variance
    FROM (
        -- The sums have two elements for each period: the time before it in which the server had no access, and itself.
        SELECT server, periods, indexOf(sums, arrayMax(sums)) AS last,
            arrayLastIndex(sum -> sum = 0, arraySlice(sums, 1, last)) AS before_first,
            arraySlice(periods, intDiv(before_first, 2) + 1, intDiv(last, 2) - intDiv(before_first, 2)) AS run
        FROM (
            SELECT server, arraySort(p -> p.1, groupArray(
                    (period_start, held, total, total_so_far, variance, total_variance, fair, 3 * fair / (1 + 2 * fair), rows, ruled_out))) AS periods,
                arrayCumSumNonNegative(arrayFlatten(arrayMap(
                    (p, gained) -> [-p.8 * greatest(gained - p.3, 0), p.2 - p.8 * p.3 - 1e-6], periods, arrayDifference(periods.4)))) AS sums
            FROM (
                SELECT p.*, if(h.shard_share = 0, 1, greatest(h.shard_share, h.even_share)) AS fair
                FROM server_periods AS p
                GLOBAL ASOF LEFT JOIN (
                    SELECT server, toInt64(from_time) - key_step AS since, shard_share, even_share FROM server_history
                    WHERE cluster = {cluster:String} AND shard_share > 0) AS h ON p.server = h.server AND toInt64(p.period_start) > h.since)
            GROUP BY server))
    -- Five standard errors, by the greater of the variance under an even spread and that which was seen.
    WHERE notEmpty(run) AND fair_share < 0.999 AND pow(of_server - fair_share * of_all, 2) >= 25 * greatest(
        fair_share * (1 - fair_share) * all_variance, (own_variance - arraySum(run.10)) * pow(1 - share, 2) + (all_variance - own_variance) * pow(share, 2)))
ARRAY JOIN arrayFlatten(run.9) AS row
WHERE chosen('datacenter', named(row.1)) AND chosen('tenant', named(row.2));
