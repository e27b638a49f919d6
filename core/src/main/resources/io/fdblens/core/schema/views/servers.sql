-- Which storage servers are busy, and why? A read goes to one replica, so each gets an equal part of it. A write
-- goes to every replica.

-- What the servers themselves counted, which includes the clients that are not profiled. A window that holds no
-- reading, as that of a capture may, gets the next one within a minute.
CREATE OR REPLACE VIEW server_readings AS
SELECT * FROM load_history
WHERE cluster = {cluster:String} AND server != 0
    AND event_time > toDateTime({since:UInt32}) AND event_time <= toDateTime(least({until:Int64} + 60, 4294967295))
QUALIFY event_time <= greatest(toDateTime({until:UInt32}), min(event_time) OVER ());

-- The ten servers with the highest peaks, over time.
CREATE OR REPLACE VIEW server_series AS
WITH {{> ../parts/window}}
SELECT time, of_server.address AS server, query_rate, mutation_rate, cpu, disk_busy, queue_bytes
FROM (
    SELECT *, max(query_rate + mutation_rate) OVER (PARTITION BY server) AS peak
    FROM (
        SELECT step_of(event_time, greatest(chart_step, 30)) AS time, server, sum(queries) / sum(reading.seconds) AS query_rate,
            sum(mutations) / sum(reading.seconds) AS mutation_rate, max(reading.cpu) AS cpu, max(reading.disk_busy) AS disk_busy,
            max(reading.queue_bytes) AS queue_bytes
        FROM load_history AS reading
        WHERE cluster = {cluster:String} AND server != 0 AND event_time >= toDateTime(window_start) AND event_time < toDateTime(window_end)
        GROUP BY time, server)) AS per_step
GLOBAL ANY LEFT JOIN storage_servers(cluster = {cluster:String}, until = {until:UInt32}) AS of_server ON of_server.server = per_step.server
QUALIFY dense_rank() OVER (ORDER BY peak DESC, per_step.server) <= 10
ORDER BY time, server;

-- Each access once for each of its servers, with that server's `part` of it. Server 0 stands for unknown ones.
CREATE OR REPLACE VIEW server_accesses AS
SELECT *, server, if(is_write OR server = 0, 1, 1 / length(servers)) AS part
FROM shard_accesses({{> ../parts/filtered_args}})
LEFT ARRAY JOIN servers AS server;

-- The busiest servers by sampled traffic, beside their own counts. `share_error` is the standard error of
-- `count_share`. The key, pattern and transaction are the commonest on the server.
CREATE OR REPLACE VIEW hot_servers AS
WITH {{> ../parts/covered_time}}, {{> ../parts/key_text}}
SELECT if(top_servers.server = 0, '(unknown)', of_server.address) AS server, of_server.server_id AS server_id,
    of_server.locality['zoneid'] AS zone, sampled, unrated, if(sampled > 0 AND unrated = sampled, NULL, estimated) AS estimate,
    estimate / seconds AS rate, weighted / nullIf(all_weighted, 0) AS count_share, sqrt(variance) / nullIf(all_weighted, 0) AS share_error,
    writes / nullIf(weighted, 0) AS write_share, if(estimate IS NULL, NULL, estimated_bytes / seconds) AS byte_rate,
    if(has_key, range_text(top_key.1.1, top_key.1.4, top_key.1.2, top_key.1.3, of_label.directory, of_label.directory_length), '') AS key_text,
    if(has_key, (top_key.2 - top_key.3) / 60 / weighted, NULL) AS key_share, if(sampled > 0, of_top_label.pattern, '') AS pattern,
    if(sampled = 0, '', if(of_name.tells, of_name.description, of_shape.description)) AS transaction,
    query_rate, mutation_rate, cpu, disk_busy, queue_bytes, of_server.locality AS locality
FROM (
    SELECT *, sum(weighted) OVER () AS all_weighted, top_key.1.5 AS label, top_actor.1 AS shape, top_actor.2 AS name,
        top_key.2 - top_key.3 > 60 * greatest(weighted / 200, 1.5 * weighted / sampled) AS has_key
    FROM (
        SELECT server, sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated, sum(samples * weight * part) AS estimated,
            sum(samples * share_weight * part AS load) AS weighted, sumIf(load, is_write) AS writes,
            sum(bytes * weight * part) AS estimated_bytes,
            -- All of a pool's accesses go where its one drawn key does.
            sum(if(pooled, load * load, load * share_weight * part)) AS variance,
            -- The weights must be whole numbers.
            topKWeightedIf(1, 500, 'counts')((tenant, key, end_key, text, access.label), toUInt64(60 * load), NOT pooled)[1] AS top_key,
            topKWeighted(1, 50)(access.label, toUInt64(60 * load))[1] AS top_label,
            topKWeighted(1, 50)((access.shape, access.name), toUInt64(60 * load))[1] AS top_actor
        FROM server_accesses({{> ../parts/filtered_args}}) AS access
        GROUP BY server) AS sampled_load
    GLOBAL FULL JOIN (
        SELECT server, toNullable(sum(queries) / sum(reading.seconds)) AS query_rate,
            toNullable(sum(mutations) / sum(reading.seconds)) AS mutation_rate,
            toNullable(max(reading.cpu)) AS cpu, toNullable(max(reading.disk_busy)) AS disk_busy,
            toNullable(max(reading.queue_bytes)) AS queue_bytes
        FROM server_readings({{> ../parts/window_args}}) AS reading
        GROUP BY server) AS own_counts USING server
    ORDER BY weighted DESC, query_rate DESC, server
    LIMIT {top:UInt32}) AS top_servers
GLOBAL ANY LEFT JOIN storage_servers(cluster = {cluster:String}, until = {until:UInt32}) AS of_server
    ON of_server.server = top_servers.server
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = top_servers.label
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_top_label ON of_top_label.label = top_servers.top_label
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = top_servers.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = top_servers.name
ORDER BY weighted DESC, query_rate DESC, server;

-- Who is loading one server? `server` is its address or its id, or empty for the busiest. A key with 1% of the
-- server's load has rows of its own, one for each transaction, and the others are summed by pattern.
CREATE OR REPLACE VIEW server_traffic AS
WITH {{> ../parts/covered_time}}, {{> ../parts/key_text}}
SELECT if(of_name.tells, of_name.description, of_shape.description) AS transaction, if(is_write, 'write', 'read') AS kind,
    of_label.pattern AS pattern,
    if(named_key.1, range_text(named_key.2, named_key.5, named_key.3, named_key.4, of_label.directory, of_label.directory_length), '') AS key_text,
    sum(per_user.sampled) AS sampled, sum(per_user.unrated) AS unrated, if(unrated = sampled, NULL, sum(estimated)) AS estimate,
    estimate / seconds AS rate, sum(share) AS count_share, if(estimate IS NULL, NULL, sum(estimated_bytes) / seconds) AS byte_rate,
    toStringCutToZero(argMax(per_user.example_id, latest)) AS example_id, max(latest) AS example_time
FROM (
    SELECT shape, name, is_write, label, named_key, sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
        sum(samples * weight * part) AS estimated, sum(access.share) AS share, sum(bytes * weight * part) AS estimated_bytes,
        argMax(access.example_id, bucket) AS example_id, max(bucket) AS latest
    FROM (
        SELECT *, samples * share_weight * part / sum(samples * share_weight * part) OVER () AS share,
            if(NOT pooled AND sum(samples * share_weight * part) OVER same_key >= 0.01 * sum(samples * share_weight * part) OVER ()
                AND sum(samples) OVER same_key > 1,
                (true, tenant, key, end_key, text), (false, '', '', '', '')) AS named_key
        FROM server_accesses({{> ../parts/filtered_args}})
        WHERE server GLOBAL IN (
            SELECT server FROM storage_servers(cluster = {cluster:String}, until = {until:UInt32})
                WHERE {server:String} IN (address, server_id)
            UNION ALL
            SELECT server FROM server_accesses({{> ../parts/filtered_args}}) WHERE {server:String} = '' AND server != 0
            GROUP BY server ORDER BY sum(samples * share_weight * part) DESC, server LIMIT 1)
        WINDOW same_key AS (PARTITION BY pooled, tenant, key, end_key)) AS access
    GROUP BY shape, name, is_write, label, named_key) AS per_user
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = per_user.label
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = per_user.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = per_user.name
GROUP BY transaction, kind, pattern, key_text
ORDER BY count_share DESC, transaction, kind, pattern, key_text
LIMIT {top:UInt32};
