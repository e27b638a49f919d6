-- Cuts the keys that were seen into about 1,000 shards, and deals them to teams of three among 30 servers.
TRUNCATE TABLE shard_history;

TRUNCATE TABLE server_history;

INSERT INTO shard_history (cluster, id, from_time, to_time, seen_at, expires, tenant, begin_key, end_key, servers)
SELECT cluster, id, toDateTime(0), toDateTime(4294967295), now(), toDateTime(4294967295), '', begin_key, end_key,
    arraySort(arrayMap(replica -> toUInt64(1 + (id + 10 * replica) % 30), [0, 1, 2]))
FROM (
    SELECT cluster, arraySort(groupUniqArray(key)) AS keys,
        arrayFilter((bound, place) -> place % (1 + intDiv(length(keys), 1000)) = 0, keys, arrayEnumerate(keys)) AS bounds
    FROM key_summary WHERE key != '' AND key < '\xff' GROUP BY cluster)
ARRAY JOIN arrayPushFront(bounds, '') AS begin_key, arrayPushBack(bounds, '\xff') AS end_key, range(1, length(bounds) + 2) AS id;

INSERT INTO server_history (cluster, server, from_time, expires, address, shard_share, even_share)
SELECT DISTINCT cluster, arrayJoin(servers) AS server, toDateTime(0), toDateTime(4294967295), concat('10.0.0.', toString(server), ':4500'), 0.1, 0.1
FROM shard_history;
