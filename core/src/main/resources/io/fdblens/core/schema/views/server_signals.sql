-- The signals of `Hot server`: for each server, the run of periods with the greatest excess over its limit, if chance
-- cannot explain it. docs/placement.md gives the rule. The steps are not views of their own, because ClickHouse would
-- analyse `shard_accesses` once more for each.
CREATE OR REPLACE VIEW server_signals AS
WITH {{> ../parts/filters}},
    if({until:UInt32} <= {since:UInt32} + 900, 10, greatest({step:UInt32}, 300)) AS key_step,
    -- Each key's accesses in each period. Ranges that span shards are left out, since a record does not say where they were read.
    key_periods AS (
        SELECT intDiv(toUInt32(access.bucket), key_step) * key_step AS period_start, servers, datacenter, tenant, key, end_key, text,
            is_write, pooled, label, shape, name, max(access.width) AS width, sum(samples) AS sampled,
            sumIf(samples, weight = 0) AS unrated, sum(samples * share_weight) AS weighted, sum(access.bytes * share_weight) AS bytes,
            max(access.example_id) AS example_id, argMax(access.bucket, access.example_id) AS bucket
        FROM shard_accesses({{> ../parts/window_args}}, filters = map()) AS access
        WHERE NOT crosses AND key < '\xff'
        GROUP BY period_start, servers, datacenter, tenant, key, end_key, text, is_write, pooled, label, shape, name
        HAVING sampled > 0),
    -- The same for each team of servers, where only a busy key stays apart from the rest of its pattern.
    team_periods AS (
        SELECT period_start, servers, datacenter, tenant, label, shape, name,
            if(pooled OR per_key.sampled < 3, ('', '', ''), (key, end_key, text)) AS busy_key, max(per_key.width) AS width,
            sum(per_key.sampled) AS sampled, sum(per_key.unrated) AS unrated, sum(per_key.weighted) AS weighted,
            sum(per_key.bytes) AS bytes, max(per_key.example_id) AS example_id, argMax(per_key.bucket, per_key.example_id) AS bucket,
            sumIf(pow(per_key.weighted, 2), pooled) AS pool_variance,
            sumIf(pow(per_key.weighted, 2) / per_key.sampled, NOT pooled) AS key_variance,
            groupArrayIf(cityHash64(per_key.example_id), NOT pooled) AS attempts, countIf(pooled) AS draws,
            -- A pattern's total is exact. So the more of its drawn keys lie on one team, the less is left to chance.
            sum(draws) OVER (PARTITION BY period_start, label, is_write, servers)
                / (1 + sum(draws) OVER (PARTITION BY period_start, label, is_write)) AS agreement
        FROM key_periods AS per_key
        GROUP BY period_start, servers, datacenter, tenant, busy_key, is_write, label, shape, name),
    -- The accesses that each server's shards `held` in each period, beside the `total` of all shards. `rows` says which
    -- keys and transactions they were.
    server_periods AS (
        SELECT server, period_start, sum(weighted) AS held, sum(weighted / length(servers)) AS own_part,
            -- One attempt's keys often lie together, and are then no more evidence than one of them. The factor is
            -- the mean size of the attempt that a key belongs to, since the first n odd numbers add up to n squared.
            sum(pool_variance)
                + sum(key_variance) * greatest(2 * arrayAvg(arrayEnumerateUniq(groupArrayArray(attempts))) - 1, 1) AS variance,
            sum(pool_variance * agreement) AS ruled_out,
            groupArray(CAST(
                (datacenter, tenant, busy_key, label, shape, name, width, sampled, unrated, weighted, bytes, example_id, bucket)
                AS Tuple(datacenter String, tenant String, busy Tuple(key String, end_key String, text String),
                    label UInt32, shape UInt32, name UInt32, width UInt16, sampled UInt64, unrated UInt64, weighted Float64,
                    bytes Float64, example_id FixedString(16), bucket DateTime('UTC')))) AS rows,
            sum(own_part) OVER same_period AS total, sum(own_part) OVER (ORDER BY period_start) AS total_so_far,
            sum(variance * own_part / held) OVER same_period AS total_variance
        FROM team_periods
        ARRAY JOIN servers AS server
        GROUP BY server, period_start
        WINDOW same_period AS (PARTITION BY period_start)),
    -- Each server's running excess, as in Kadane's method for a maximum subarray. `fair` is the share of accesses that an
    -- even spread would give its shards. At `hot_share`, each of its shards is three times as busy as the others.
    excesses AS (
        WITH if(described.shard_share = 0, 1, greatest(described.shard_share, described.even_share)) AS fair
        SELECT per_server.server AS server,
            arraySort(groupArray(CAST((period_start, held, total, total_so_far, variance, total_variance, ruled_out, fair, 3 * fair / (1 + 2 * fair))
                AS Tuple(start UInt32, held Float64, total Float64, total_so_far Float64, variance Float64, total_variance Float64,
                    ruled_out Float64, fair Float64, hot_share Float64)))) AS periods,
            arraySort(one -> one.1, groupArray((period_start, rows))).2 AS period_rows,
            -- The sums have two elements for each period: the time before it in which the server had no access, and itself.
            arrayCumSumNonNegative(arrayFlatten(arrayMap(
                (one, gained) -> [-one.hot_share * greatest(gained - one.total, 0), one.held - one.hot_share * one.total - 1e-6],
                periods, arrayDifference(periods.total_so_far)))) AS sums
        FROM server_periods AS per_server
        GLOBAL ASOF LEFT JOIN (
            SELECT server, toInt64(from_time) - key_step AS since, shard_share, even_share FROM server_history
            WHERE cluster = {cluster:String} AND shard_share > 0) AS described
            ON per_server.server = described.server AND toInt64(per_server.period_start) > described.since
        GROUP BY server),
    -- The periods from the last time that the excess was 0 up to its peak.
    hot_runs AS (
        SELECT server, indexOf(sums, arrayMax(sums)) AS last,
            intDiv(arrayLastIndex(sum -> sum = 0, arraySlice(sums, 1, last)), 2) AS skipped,
            arraySlice(periods, skipped + 1, intDiv(last, 2) - skipped) AS run,
            arraySlice(period_rows, skipped + 1, intDiv(last, 2) - skipped) AS run_rows
        FROM excesses)
-- `part` is the accesses times the fair share.
SELECT 'Hot server' AS finding, row.bucket AS bucket, toUInt32(greatest(key_step, row.width)) AS period, toString(server) AS detail,
    row.label AS label, row.tenant AS tenant, row.busy.key AS key, row.busy.end_key AS end_key, row.busy.text AS text,
    row.shape AS shape, row.name AS name, toUInt32(0) AS winner_shape, toUInt32(0) AS winner_name,
    row.sampled AS sampled, row.unrated AS unrated, row.weighted AS weighted, weighted / 1e4 AS lost, row.bytes AS bytes,
    weighted * fair_share AS part, tuple(toUInt32(0), row.example_id, bucket) AS example
FROM (
    SELECT server, run_rows, arraySum(run.held) AS of_server, arraySum(run.total) AS of_all, of_server / of_all AS share,
        arraySum(one -> one.total * one.fair, run) / of_all AS fair_share,
        arraySum(run.variance) AS own_variance, arraySum(run.total_variance) AS all_variance
    FROM hot_runs
    -- Five standard errors, by the greater of the variance under an even spread and that which was seen.
    WHERE notEmpty(run) AND fair_share < 0.999 AND pow(of_server - fair_share * of_all, 2) >= 25 * greatest(
        fair_share * (1 - fair_share) * all_variance,
        (own_variance - arraySum(run.ruled_out)) * pow(1 - share, 2) + (all_variance - own_variance) * pow(share, 2)))
ARRAY JOIN arrayFlatten(run_rows) AS row
WHERE chosen('datacenter', named(row.datacenter)) AND chosen('tenant', named(row.tenant));
