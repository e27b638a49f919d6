-- Where were keys stored? These views lay sampled accesses on the shard map as it was at their time.

-- Each stay of a shard on a team of servers that overlaps the window. Keys are relative to the tenant, and
-- a shard that holds several tenants has a row for each. `servers` is empty where masking hides them.
CREATE OR REPLACE VIEW shard_map AS
SELECT id AS shard, from_time, min(s.to_time)::DateTime('UTC') AS to_time, max(s.tenant)::String AS tenant,
    max(s.begin_key)::String AS begin_key, max(s.end_key)::String AS end_key, max(s.servers)::Array(UInt64) AS servers
FROM shard_history AS s
WHERE cluster = {cluster:String} AND from_time < toDateTime({until:UInt32})
GROUP BY id, from_time
HAVING to_time > toDateTime({since:UInt32}) AND end_key != '';

-- Each storage server as it was last described before the window's end, or else as it first was.
CREATE OR REPLACE VIEW storage_servers AS
WITH (s.address != '', from_time < toDateTime({until:UInt32}), -abs(toInt64(from_time) - {until:Int64})) AS preference
SELECT server, lower(leftPad(hex(server), 16, '0')) AS server_id,
    argMax(if(s.address = '', server_id, s.address), preference) AS address, argMax(s.locality, preference) AS locality
FROM server_history AS s
WHERE cluster = {cluster:String}
GROUP BY server;

-- One row, which maps servers to their addresses.
CREATE OR REPLACE VIEW server_addresses AS
SELECT mapFromArrays(groupArray(server), groupArray(address)) AS by_server
FROM storage_servers(cluster = {cluster:String}, until = {until:UInt32});

-- One row: the part of the window that the map covers. Most stays last through all of that, and are called steady.
CREATE OR REPLACE VIEW mapped_span AS
SELECT count() > 0 AS exists, greatest(min(from_time), toDateTime({since:UInt32})) AS first, toDateTime({until:UInt32}) AS last
FROM shard_history WHERE cluster = {cluster:String};

-- The first keys of the stays that are not steady are numbered in order, which cuts the key space into segments.
-- This gives each such stay a row for each segment that it covers.
CREATE OR REPLACE VIEW changed_segments AS
WITH assumeNotNull((SELECT (exists, first, last) FROM mapped_span({{> ../parts/questions/window_args}}))) AS span
SELECT arrayJoin(range(first, last + 1)) AS segment, * EXCEPT (first, last)
FROM (
    SELECT shard, from_time, min(number) AS first, max(number) AS last, any(m.to_time) AS to_time,
        anyIf(key, begins) AS begin_key, anyIf(key, NOT begins) AS end_key, any(m.servers) AS servers
    FROM (
        SELECT *, sum(begins) OVER (ORDER BY tenant, key, begins ROWS UNBOUNDED PRECEDING) AS number
        FROM (
            SELECT shard, from_time, to_time, servers, tenant, key, begins
            FROM shard_map({{> ../parts/questions/window_args}})
            ARRAY JOIN [begin_key, end_key] AS key, [1, 0] AS begins
            -- Only the last condition lets ClickHouse pass over the steady stays before it groups their rows.
            WHERE (from_time > span.2 OR to_time < span.3) AND shard GLOBAL IN (
                SELECT id FROM shard_history WHERE cluster = {cluster:String} AND (from_time > span.2 OR to_time < span.3)))) AS m
    GROUP BY shard, from_time);

-- The accesses of keys, each with its shard in the middle of its bucket. A range counts where it begins, and
-- `crosses` says that it goes on beyond that shard. `shard` is 0 and `servers` empty if the map does not tell.
-- There are no rows if the cluster has no map at all. `n`, `w` and `weight` are as in `key_shares`.
--
-- ClickHouse cannot join on ranges of strings quickly, so accesses and stays are sorted together by key. An access
-- is in the last steady stay before it, or else in the stay that covered its segment at its time.
CREATE OR REPLACE VIEW shard_accesses AS
WITH assumeNotNull((SELECT (exists, first, last) FROM mapped_span({{> ../parts/questions/window_args}}))) AS span,
    -- The sort must fit in memory. So only one in so many buckets of five minutes is read, and one in so many
    -- attempts of the raw rows, which cover at most 15 minutes of 1,000 accesses a second.
    assumeNotNull((SELECT (1 + intDiv(count(), 200000), 1 + toUInt64(least(sum(sampled) * least(3 / greatest(uniqExact(bucket), 1), 1), 900000) / 150000))
        FROM summaries WHERE cluster = {cluster:String} AND kind >= 'read' AND step = 300
            AND bucket > toDateTime(greatest({since:Int64} - 300, 0)) AND bucket < toDateTime({until:UInt32}))) AS thinning,
    multiIf(k.width = 300, thinning.1, k.n <= 1 AND NOT k.pooled, thinning.2, 1) AS one_in,
    {{> ../parts/window}}, {{> ../parts/questions/chosen}},
    key < steady_end AND time >= span.2 AS in_steady,
    key >= c.begin_key AND key < c.end_key AND time < c.to_time AS in_changed
SELECT datacenter, tenant, key, a.end_key AS end_key, text, is_write, pooled, label, shape, name, bucket, width, n, w, weight, bytes, example_id,
    multiIf(in_changed, c.shard, in_steady, steady_shard, 0) AS shard,
    if(in_changed, c.from_time, span.2) AS from_time, if(in_changed, c.to_time, span.3) AS to_time,
    multiIf(in_changed, c.begin_key, in_steady, steady_begin, '') AS shard_begin,
    multiIf(in_changed, c.end_key, in_steady, steady_end, '') AS shard_end,
    multiIf(in_changed, c.servers, in_steady, steady_servers, []) AS servers, end_key > shard_end AS crosses
FROM (
    SELECT * EXCEPT (shard, servers), countIf(role = 'changed') OVER so_far AS segment, anyLastIf(shard, role = 'steady') OVER so_far AS steady_shard,
        anyLastIf(key, role = 'steady') OVER so_far AS steady_begin,
        if(anyLastIf(tenant, role = 'steady') OVER so_far = tenant, anyLastIf(end_key, role = 'steady') OVER so_far, '') AS steady_end,
        anyLastIf(servers, role = 'steady') OVER so_far AS steady_servers
    FROM (
        SELECT CAST(3 AS Enum8('steady', 'changed', 'access')) AS role, toString(tenant) AS tenant, key, end_key,
            toInt64(0) AS shard, emptyArrayUInt64() AS servers, toString(datacenter) AS datacenter, text, kind = 'write' AS is_write, pooled,
            label, shape, name, bucket, toUInt16(width) AS width, toUInt64(n) AS n,
            k.w * one_in AS w, k.weight * one_in AS weight, toUInt64(bytes) AS bytes, example_id,
            toDateTime(greatest(least(toInt64(bucket) + intDiv(width, 2), {until:Int64} - 1), {since:Int64}), 'UTC') AS time
        FROM {{> ../parts/questions/chosen_keys}} AS k
        -- Clients get the special keys and the metadata version without asking a storage server.
        WHERE span.1 AND key < '\xff\xff' AND (kind = 'write' OR key != '\xff/metadataVersion')
            AND if(width = 300, cityHash64(bucket), cityHash64(example_id)) % one_in = 0
        UNION ALL
        SELECT CAST(1 + (from_time > span.2 OR to_time < span.3) AS Enum8('steady', 'changed', 'access')), tenant, begin_key, end_key,
            shard, servers, '', '', 0, false, 0, 0, 0, from_time, 0, 0, 0, 0, 0, toFixedString('', 16), from_time
        FROM shard_map({{> ../parts/questions/window_args}}))
    WINDOW so_far AS (ORDER BY tenant, key, role ROWS UNBOUNDED PRECEDING)
    QUALIFY role = 'access') AS a
GLOBAL ASOF LEFT JOIN changed_segments({{> ../parts/questions/window_args}}) AS c ON a.segment = c.segment AND a.time >= c.from_time;

-- The busiest shards, with a row for each team that a shard was on. The key, pattern and transaction are the
-- commonest in it.
CREATE OR REPLACE VIEW hot_shards AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/range_text}},
    assumeNotNull((SELECT by_server FROM server_addresses(cluster = {cluster:String}, until = {until:UInt32}))) AS addresses,
    -- A boundary is named by the directory of the busiest key only if it lies in that too.
    l.directory_length * startsWith(begin_key, left(busiest.3, l.directory_length)) AS path_length
SELECT if(shard = 0, '(unknown)', range_text(tenant, '', begin_key, end_key, if(path_length > 0, l.directory, ''), path_length)) AS shard_text,
    if(empty(team), '(unknown)', arrayStringConcat(arraySort(arrayMap(server -> addresses[server], team)), ', ')) AS servers,
    sampled, unrated, {{> ../parts/questions/estimate}}, count_share, write_share,
    if(unrated = sampled, NULL, estimated_bytes / seconds) AS byte_rate,
    if(busiest.1, range_text(busiest.7, busiest.5, busiest.3, busiest.4, l.directory, l.directory_length), '') AS key_text,
    if(busiest.1, busiest.2 / weighted, NULL) AS key_share, p.pattern AS pattern,
    if(t.tells, t.description, s.description) AS transaction,
    greatest(from_time, toDateTime({since:UInt32}, 'UTC')) AS began, least(to_time, toDateTime({until:UInt32}, 'UTC')) AS ended,
    tenant, begin_key, end_key
FROM (
    SELECT *, busiest.6 AS label, (by_label.1)[indexOf(by_label.2, arrayMax(by_label.2))] AS top_label,
        (by_actor.1)[indexOf(by_actor.2, arrayMax(by_actor.2))] AS top_actor,
        toUInt32(bitShiftRight(top_actor, 32)) AS shape, toUInt32(top_actor) AS name
    FROM (
        SELECT shard, from_time, any(k.to_time) AS to_time, if(shard = 0, '', any(k.tenant)) AS tenant,
            any(k.shard_begin) AS begin_key, any(k.shard_end) AS end_key, any(k.team) AS team,
            sum(k.sampled) AS sampled, sum(k.unrated) AS unrated, sum(k.estimated) AS estimated, sum(k.weighted) AS weighted,
            weighted / any(all_weighted) AS count_share, sum(writes) / weighted AS write_share,
            sum(k.estimated_bytes) AS estimated_bytes,
            -- A pooled key, or one that was seen once, only stands for others.
            max((NOT pooled AND k.sampled > 1, k.weighted, key, k.end_key, k.text, k.label, k.tenant)) AS busiest,
            sumMap([k.label], [k.weighted]) AS by_label, sumMap(actors, actor_weights) AS by_actor
        FROM (
            SELECT shard, from_time, tenant, key, end_key, pooled, any(a.to_time) AS to_time, any(a.shard_begin) AS shard_begin,
                any(a.shard_end) AS shard_end, any(servers) AS team, any(a.all_weighted) AS all_weighted, max(a.text) AS text, max(a.label) AS label,
                {{> ../parts/questions/counts}}, sumIf(n * w, is_write) AS writes, sum(bytes * weight) AS estimated_bytes,
                groupArray(bitShiftLeft(toUInt64(shape), 32) + name) AS actors, groupArray(n * w) AS actor_weights
            FROM (
                -- Only the top shards' keys are summed, since a large cluster has about as many shards as samples.
                SELECT *, sum(n * w) OVER () AS all_weighted
                FROM (SELECT *, sum(n * w) OVER (PARTITION BY shard, from_time) AS of_shard FROM shard_accesses({{> ../parts/questions/args}}))
                QUALIFY dense_rank() OVER (ORDER BY of_shard DESC, shard, from_time) <= {top:UInt32}) AS a
            GROUP BY shard, from_time, tenant, key, end_key, pooled) AS k
        GROUP BY shard, from_time)) AS b
{{> ../parts/questions/join_labels}}
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS p ON p.label = b.top_label
{{> ../parts/questions/join_shapes}}
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS t ON t.name = b.name
ORDER BY count_share DESC, tenant, begin_key, began;
