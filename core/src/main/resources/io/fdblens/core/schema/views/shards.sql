-- Where were keys stored? These views lay sampled accesses on the shard map as it was at their time.

-- Each stay of a shard on a team of servers that overlaps the window. Keys are relative to the tenant, and
-- a shard that holds several tenants has a row for each. `servers` is empty where masking hides them.
CREATE OR REPLACE VIEW shard_map AS
SELECT id AS shard, from_time, min(stay.to_time)::DateTime('UTC') AS to_time, max(stay.tenant)::String AS tenant,
    max(stay.begin_key)::String AS begin_key, max(stay.end_key)::String AS end_key, max(stay.servers)::Array(UInt64) AS servers
FROM shard_history AS stay
WHERE cluster = {cluster:String} AND from_time < toDateTime({until:UInt32})
GROUP BY id, from_time
HAVING to_time > toDateTime({since:UInt32}) AND end_key != '';

-- Each storage server as it was last described before the window's end, or else as it first was.
CREATE OR REPLACE VIEW storage_servers AS
WITH (described.address != '', from_time < toDateTime({until:UInt32}), -abs(toInt64(from_time) - {until:Int64})) AS preference
SELECT server, lower(leftPad(hex(server), 16, '0')) AS server_id,
    argMax(if(described.address = '', server_id, described.address), preference) AS address,
    argMax(described.locality, preference) AS locality
FROM server_history AS described
WHERE cluster = {cluster:String}
GROUP BY server;

-- One row, which maps servers to their addresses.
CREATE OR REPLACE VIEW server_addresses AS
SELECT mapFromArrays(groupArray(server), groupArray(address)) AS by_server
FROM storage_servers(cluster = {cluster:String}, until = {until:UInt32});

-- One row: whether the cluster has a map, and the `first` time in the window that it covers. Most stays last from then
-- to the end of the window, and are called steady.
CREATE OR REPLACE VIEW mapped_span AS
SELECT count() > 0 AS exists, greatest(min(from_time), toDateTime({since:UInt32})) AS first
FROM shard_history WHERE cluster = {cluster:String};

-- The first keys of the stays that are not steady are numbered in order, which cuts the key space into segments.
-- This gives each such stay a row for each segment that it covers.
CREATE OR REPLACE VIEW changed_segments AS
WITH assumeNotNull((SELECT (exists, first) FROM mapped_span({{> ../parts/window_args}}))) AS span,
    toDateTime({until:UInt32}) AS window_until
SELECT arrayJoin(range(first, last + 1)) AS segment, * EXCEPT (first, last)
FROM (
    SELECT shard, from_time, min(number) AS first, max(number) AS last, any(bound.to_time) AS to_time,
        anyIf(key, begins) AS begin_key, anyIf(key, NOT begins) AS end_key, any(bound.servers) AS servers
    FROM (
        SELECT *, sum(begins) OVER (ORDER BY tenant, key, begins ROWS UNBOUNDED PRECEDING) AS number
        FROM (
            SELECT shard, from_time, to_time, servers, tenant, key, begins
            FROM shard_map({{> ../parts/window_args}})
            ARRAY JOIN [begin_key, end_key] AS key, [1, 0] AS begins
            -- Only the last condition lets ClickHouse pass over the steady stays before it groups their rows.
            WHERE (from_time > span.2 OR to_time < window_until) AND shard GLOBAL IN (
                SELECT id FROM shard_history WHERE cluster = {cluster:String} AND (from_time > span.2 OR to_time < window_until)))) AS bound
    GROUP BY shard, from_time);

-- The accesses of keys, each with its shard in the middle of its bucket. A range counts where it begins, and
-- `crosses` says that it goes on beyond that shard. `shard` is 0 and `servers` empty if the map does not tell.
-- There are no rows if the cluster has no map at all. `samples` and the weights are as in `chosen_keys`.
--
-- ClickHouse cannot join on ranges of strings quickly, so accesses and stays are sorted together by key. An access
-- is in the last steady stay before it, or else in the stay that covered its segment at its time.
CREATE OR REPLACE VIEW shard_accesses AS
WITH assumeNotNull((SELECT (exists, first) FROM mapped_span({{> ../parts/window_args}}))) AS span,
    toDateTime({until:UInt32}) AS window_until,
    -- The sort must fit in memory. So only one in so many buckets of five minutes is read, and one in so many
    -- attempts of the raw rows, which cover at most 15 minutes of 1,000 accesses a second.
    assumeNotNull((SELECT (1 + intDiv(count(), 200000),
        1 + toUInt64(least(sum(sampled) * least(3 / greatest(uniqExact(bucket), 1), 1), 900000) / 150000))
        FROM summaries WHERE cluster = {cluster:String} AND kind >= 'read' AND step = 300
            AND bucket > toDateTime(greatest({since:Int64} - 300, 0)) AND bucket < toDateTime({until:UInt32}))) AS thinning,
    multiIf(accesses.width = 300, thinning.1, accesses.samples <= 1 AND NOT accesses.pooled, thinning.2, 1) AS one_in,
    key < steady_end AND time >= span.2 AS in_steady,
    key >= changed_stay.begin_key AND key < changed_stay.end_key AND time < changed_stay.to_time AS in_changed
SELECT datacenter, tenant, key, access.end_key AS end_key, text, is_write, pooled, label, shape, name, bucket, width, samples, share_weight,
    weight, bytes, example_id,
    multiIf(in_changed, changed_stay.shard, in_steady, steady_shard, 0) AS shard,
    if(in_changed, changed_stay.from_time, span.2) AS from_time, if(in_changed, changed_stay.to_time, window_until) AS to_time,
    multiIf(in_changed, changed_stay.begin_key, in_steady, steady_begin, '') AS shard_begin,
    multiIf(in_changed, changed_stay.end_key, in_steady, steady_end, '') AS shard_end,
    multiIf(in_changed, changed_stay.servers, in_steady, steady_servers, []) AS servers, end_key > shard_end AS crosses
FROM (
    SELECT * EXCEPT (shard, servers), countIf(role = 'changed') OVER so_far AS segment,
        anyLastIf(shard, role = 'steady') OVER so_far AS steady_shard,
        anyLastIf(key, role = 'steady') OVER so_far AS steady_begin,
        if(anyLastIf(tenant, role = 'steady') OVER so_far = tenant, anyLastIf(end_key, role = 'steady') OVER so_far, '') AS steady_end,
        anyLastIf(servers, role = 'steady') OVER so_far AS steady_servers
    FROM (
        SELECT CAST(3 AS Enum8('steady', 'changed', 'access')) AS role, toString(tenant) AS tenant, key, end_key,
            toInt64(0) AS shard, emptyArrayUInt64() AS servers, toString(datacenter) AS datacenter, text,
            kind = 'write' AS is_write, pooled, label, shape, name, bucket, toUInt16(width) AS width, toUInt64(samples) AS samples,
            accesses.share_weight * one_in AS share_weight, accesses.weight * one_in AS weight, toUInt64(bytes) AS bytes, example_id,
            toDateTime(greatest(least(toInt64(bucket) + intDiv(width, 2), {until:Int64} - 1), {since:Int64}), 'UTC') AS time
        FROM chosen_keys({{> ../parts/filtered_args}}) AS accesses
        -- Clients get the special keys and the metadata version without asking a storage server.
        WHERE span.1 AND key < '\xff\xff' AND (kind = 'write' OR key != '\xff/metadataVersion')
            AND if(width = 300, cityHash64(bucket), cityHash64(example_id)) % one_in = 0
        UNION ALL
        SELECT CAST(1 + (from_time > span.2 OR to_time < window_until) AS Enum8('steady', 'changed', 'access')), tenant, begin_key, end_key,
            shard, servers, '', '', 0, false, 0, 0, 0, from_time, 0, 0, 0, 0, 0, toFixedString('', 16), from_time
        FROM shard_map({{> ../parts/window_args}}))
    WINDOW so_far AS (ORDER BY tenant, key, role ROWS UNBOUNDED PRECEDING)
    QUALIFY role = 'access') AS access
GLOBAL ASOF LEFT JOIN changed_segments({{> ../parts/window_args}}) AS changed_stay
    ON access.segment = changed_stay.segment AND access.time >= changed_stay.from_time;

-- The busiest shards, with a row for each team that a shard was on. The key, pattern and transaction are the
-- commonest in it.
CREATE OR REPLACE VIEW hot_shards AS
WITH {{> ../parts/covered_time}}, {{> ../parts/key_text}},
    assumeNotNull((SELECT by_server FROM server_addresses(cluster = {cluster:String}, until = {until:UInt32}))) AS addresses,
    -- A boundary is named by the directory of the busiest key only if it lies in that too.
    of_label.directory_length * startsWith(begin_key, left(busiest.3, of_label.directory_length)) AS path_length
SELECT if(shard = 0, '(unknown)', range_text(tenant, '', begin_key, end_key, if(path_length > 0, of_label.directory, ''), path_length)) AS shard_text,
    if(empty(team), '(unknown)', arrayStringConcat(arraySort(arrayMap(server -> addresses[server], team)), ', ')) AS servers,
    sampled, unrated, if(unrated = sampled, NULL, estimated) AS estimate, estimate / seconds AS rate, count_share, write_share,
    if(unrated = sampled, NULL, estimated_bytes / seconds) AS byte_rate,
    if(busiest.1, range_text(busiest.7, busiest.5, busiest.3, busiest.4, of_label.directory, of_label.directory_length), '') AS key_text,
    if(busiest.1, busiest.2 / weighted, NULL) AS key_share, of_top_label.pattern AS pattern,
    if(of_name.tells, of_name.description, of_shape.description) AS transaction,
    greatest(from_time, toDateTime({since:UInt32}, 'UTC')) AS began, least(to_time, toDateTime({until:UInt32}, 'UTC')) AS ended,
    tenant, begin_key, end_key
FROM (
    SELECT *, busiest.6 AS label, (by_label.1)[indexOf(by_label.2, arrayMax(by_label.2))] AS top_label,
        (by_actor.1)[indexOf(by_actor.2, arrayMax(by_actor.2))] AS top_actor,
        toUInt32(bitShiftRight(top_actor, 32)) AS shape, toUInt32(top_actor) AS name
    FROM (
        SELECT shard, from_time, any(per_key.to_time) AS to_time, if(shard = 0, '', any(per_key.tenant)) AS tenant,
            any(per_key.shard_begin) AS begin_key, any(per_key.shard_end) AS end_key, any(per_key.team) AS team,
            sum(per_key.sampled) AS sampled, sum(per_key.unrated) AS unrated, sum(per_key.estimated) AS estimated,
            sum(per_key.weighted) AS weighted, weighted / any(all_weighted) AS count_share, sum(writes) / weighted AS write_share,
            sum(per_key.estimated_bytes) AS estimated_bytes,
            -- A pooled key, or one that was seen once, only stands for others.
            max((NOT pooled AND per_key.sampled > 1, per_key.weighted, key, per_key.end_key, per_key.text, per_key.label, per_key.tenant)) AS busiest,
            sumMap([per_key.label], [per_key.weighted]) AS by_label, sumMap(actors, actor_weights) AS by_actor
        FROM (
            SELECT shard, from_time, tenant, key, end_key, pooled, any(access.to_time) AS to_time, any(access.shard_begin) AS shard_begin,
                any(access.shard_end) AS shard_end, any(servers) AS team, any(access.all_weighted) AS all_weighted,
                max(access.text) AS text, max(access.label) AS label, sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
                sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted,
                sumIf(samples * share_weight, is_write) AS writes, sum(bytes * weight) AS estimated_bytes,
                groupArray(bitShiftLeft(toUInt64(shape), 32) + name) AS actors, groupArray(samples * share_weight) AS actor_weights
            FROM (
                -- Only the top shards' keys are summed, since a large cluster has about as many shards as samples.
                SELECT *, sum(samples * share_weight) OVER () AS all_weighted
                FROM (SELECT *, sum(samples * share_weight) OVER (PARTITION BY shard, from_time) AS of_shard
                    FROM shard_accesses({{> ../parts/filtered_args}}))
                QUALIFY dense_rank() OVER (ORDER BY of_shard DESC, shard, from_time) <= {top:UInt32}) AS access
            GROUP BY shard, from_time, tenant, key, end_key, pooled) AS per_key
        GROUP BY shard, from_time)) AS top_shards
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = top_shards.label
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_top_label ON of_top_label.label = top_shards.top_label
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = top_shards.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = top_shards.name
ORDER BY count_share DESC, tenant, begin_key, began;
