-- Are we creating hot spots? `kind` is read, scan or write. Beyond 15 minutes these read the key
-- rollup, so a key's count leaves out each five minutes in which it had under 0.2% of the accesses.

-- Each key's share of the accesses of its kind. The pooled accesses count in the whole only.
-- A busy cluster has more keys than fit in memory. GROUP BY spills them to disk and a window
-- function cannot, so none runs over all keys.
CREATE OR REPLACE VIEW key_shares AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}
SELECT b.*, weighted / all_weighted AS count_share, weighted_bytes / greatest(all_bytes, 1) AS byte_share, all_sampled
FROM (
    SELECT kind, tenant, key, end_key, max(k.label) AS label, max(k.text) AS text, {{> ../parts/questions/counts}},
        sum(atomics) / sampled AS atomic_share, sum(bytes * weight) AS estimated_bytes, sum(bytes * w) AS weighted_bytes,
        sum(latency_us * w) / weighted / 1e6 AS mean,
        toString(argMax(k.example_id, bucket)) AS example_id, max(bucket) AS example_time
    FROM {{> ../parts/questions/chosen_keys}} AS k
    WHERE NOT pooled
    GROUP BY kind, tenant, key, end_key) AS b
GLOBAL ANY LEFT JOIN (
    SELECT kind, sum(n) AS all_sampled, sum(n * w) AS all_weighted, sum(bytes * w) AS all_bytes
    FROM {{> ../parts/questions/chosen_keys}} GROUP BY kind) AS totals ON totals.kind = b.kind;

-- `rank_by` is accesses or bytes. A key that was seen once is not hot, so it is listed only by its bytes,
-- or if it was searched for.
CREATE OR REPLACE VIEW ranked_keys AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/range_text}},
    CAST({rank_by:String} AS Enum8('accesses', 'bytes')) = 'bytes' AS by_bytes,
    if(by_bytes, byte_share, count_share) AS rank
SELECT range_text(tenant, text, key, end_key, l.directory, l.directory_length) AS key_text,
    l.prefix AS prefix, l.pattern AS pattern, sampled, unrated,
    {{> ../parts/questions/estimate}}, count_share,
    sum(rank) OVER (ORDER BY rank DESC, tenant, key, end_key) AS cumulative_share,
    if(unrated = sampled, NULL, estimated_bytes / seconds) AS byte_rate, mean, atomic_share,
    example_id, example_time, tenant, key, end_key, escaped(left(key, 256)) AS escaped_key,
    byte_share, weighted_bytes / weighted AS mean_bytes
FROM (
    SELECT * FROM key_shares({{> ../parts/questions/args}})
    WHERE kind = CAST({kind:String} AS Enum8('read', 'scan', 'write'))
        AND if(by_bytes, weighted_bytes > 0, sampled > 1 OR {filters:Map(String, Array(String))}['key'][1] != '')
    ORDER BY rank DESC, tenant, key, end_key
    LIMIT {top:UInt32}) AS b
{{> ../parts/questions/join_labels}}
ORDER BY rank DESC, tenant, key, end_key;

CREATE OR REPLACE VIEW hot_keys AS
SELECT * FROM ranked_keys({{> ../parts/questions/args}}, kind = {kind:String}, rank_by = 'accesses', top = {top:UInt32});

-- The busiest keys and ranges of all kinds together. A share is of the accesses of its own kind.
CREATE OR REPLACE VIEW busiest_keys AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/range_text}}
SELECT toString(b.kind) AS kind, range_text(tenant, text, key, end_key, l.directory, l.directory_length) AS key_text,
    sampled, unrated, {{> ../parts/questions/estimate}}, count_share,
    if(unrated = sampled, NULL, estimated_bytes / seconds) AS byte_rate, example_id, example_time
FROM (
    SELECT * FROM key_shares({{> ../parts/questions/args}})
    WHERE sampled > 1
    ORDER BY weighted DESC, kind, tenant, key, end_key
    LIMIT {top:UInt32}) AS b
{{> ../parts/questions/join_labels}}
ORDER BY weighted DESC, kind, tenant, key, end_key;

-- Who reads and writes the chosen keys: accesses by transaction, which is the name or else the shape, as `filter` says.
CREATE OR REPLACE VIEW key_users AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}
SELECT if(t.tells, t.description, s.description) AS transaction, if(t.tells, 'name', 'shape') AS filter, toString(b.kind) AS kind,
    {{> ../parts/questions/merged_counts}}, if(unrated = sampled, NULL, sum(b.estimated_bytes) / seconds) AS byte_rate,
    toString(max(b.newest).2) AS example_id, max(b.newest).1 AS example_time
FROM (
    SELECT shape, name, kind, {{> ../parts/questions/counts}}, sum(bytes * weight) AS estimated_bytes, max((bucket, example_id)) AS newest
    FROM {{> ../parts/questions/chosen_keys}}
    GROUP BY shape, name, kind) AS b
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS s ON s.shape = b.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS t ON t.name = b.name
GROUP BY transaction, filter, kind
ORDER BY count_share DESC, transaction, kind;

-- Regions are keys' first `depth` bytes. A pooled key counts as distinct in each five minutes.
-- The `whole` row holds the total, so that the window function sees only the top rows.
CREATE OR REPLACE VIEW hot_regions AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, {{> ../parts/questions/range_text}}
SELECT range_text(tenant, '', region, '', l.directory, l.directory_length) AS key_text,
    sampled, unrated, {{> ../parts/questions/estimate}},
    weighted / max(weighted) OVER () AS count_share, write_share, distinct_keys,
    tenant, region AS key, escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT tenant, left(key, {depth:UInt32}) AS region, max(k.label) AS label, {{> ../parts/questions/counts}},
        grouping(region) AS whole, sumIf(n * w, kind = 'write') / weighted AS write_share,
        uniqIf(key, NOT pooled) + sumIf(keys, pooled) AS distinct_keys
    FROM {{> ../parts/questions/chosen_keys}} AS k
    GROUP BY GROUPING SETS ((tenant, region), ())
    ORDER BY whole DESC, weighted DESC, tenant, region
    LIMIT {top:UInt32} + 1) AS b
{{> ../parts/questions/join_labels}}
QUALIFY NOT whole
ORDER BY count_share DESC, tenant, key;

-- `place` orders the keys of all tenants. `kind` may also be all.
CREATE OR REPLACE VIEW placed_keys AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}},
    toInt8(CAST({kind:String} AS Enum8('all' = 0, 'read' = 1, 'scan' = 2, 'write' = 3))) AS chosen_kind
SELECT *, if(tenant = '', concat('\0', key), concat('\x01', tenant, '\0', key)) AS place
FROM {{> ../parts/questions/chosen_keys}}
WHERE chosen_kind = 0 OR toInt8(kind) = chosen_kind;

-- Cuts the key space into at most 56 bands, from a sample drawn in proportion to accesses. Each
-- of the busiest keys gets a band, each of the busiest patterns starts one, and the rest are even.
CREATE OR REPLACE VIEW key_bands AS
WITH {{> ../parts/questions/range_text}}
SELECT edge, concat(leftPad(toString(row_number() OVER (ORDER BY place)), 2, '0'), ' ',
    if(busiest, '', 'keys from '), replaceRegexpOne(range_text(tenant, text, key, '', l.directory, l.directory_length), '^(.{57}).{4,}', '\\1...')) AS band,
    NOT busiest AS pooled
FROM (
    SELECT *, lagInFrame(busiest) OVER (ORDER BY place) AS follows,
        if(follows AND NOT busiest, concat(lagInFrame(place) OVER (ORDER BY place), '\0'), place) AS edge
    FROM (
        SELECT *, hits >= 20 AND row_number() OVER (ORDER BY hits DESC, place) <= 10 AS busiest,
            place = pattern_start AND dense_rank() OVER (ORDER BY pattern_draws DESC, pattern_start) <= 12 AS opens,
            (row_number() OVER (ORDER BY place) - 1) % (intDiv(count() OVER (), 24) + 1) = 0 AS even
        FROM (
            SELECT place, tenant, key, text, b.label AS label, hits,
                min(place) OVER (PARTITION BY l.pattern) AS pattern_start,
                sum(draws) OVER (PARTITION BY l.pattern) AS pattern_draws
            FROM (
                SELECT place, tenant, key, maxIf(d.text, end_key = '') AS text, max(d.label) AS label, sumIf(n, NOT pooled) AS hits, count() AS draws
                FROM (
                    SELECT place, tenant, key, end_key, text, label, n, pooled
                    FROM placed_keys({{> ../parts/questions/args}}, kind = {kind:String})
                    ORDER BY (cityHash64(key, bucket, example_id) % 1000000) / n, place
                    LIMIT 3000) AS d
                GROUP BY place, tenant, key) AS b
            {{> ../parts/questions/join_labels}}))
    QUALIFY busiest OR follows OR opens OR even) AS b
{{> ../parts/questions/join_labels}}
ORDER BY edge;

-- Accesses by time and band. A band is one key, or if `pooled` all keys from the one that it names up to the next band.
CREATE OR REPLACE VIEW key_space AS
WITH {{> ../parts/questions/time}},
    if(window_seconds <= 910, chart_step, greatest(chart_step, 300)) AS map_step,
    assumeNotNull((SELECT (arrayResize(arraySort(groupArray(edge)), 64, '\xff'), arraySort(groupArray((band, pooled))))
        FROM key_bands({{> ../parts/questions/args}}, kind = {kind:String}))) AS bands,
    -- One step of a binary search among the edges, which are padded with a byte beyond every place.
    ((found, stride) -> found + stride * (place >= edges[found + stride])) AS probe
SELECT time, (bands.2)[number].1 AS band, toBool((bands.2)[number].2) AS pooled, map_step AS step, sampled,
    if(sampled > 0 AND unrated = sampled, NULL, per_second) AS rate
FROM (
    SELECT time, probe(probe(probe(coarse, 4), 2), 1) AS number, {{> ../parts/questions/counts}},
        sum(n * weight / cell_seconds) AS per_second
    FROM (
        SELECT *, probe(probe(probe(1, 32), 16), 8) AS coarse
        FROM (
            SELECT step_of(greatest(toUInt32(bucket), window_start), map_step) AS time, place, n, weight, w,
                seconds_in(covered, step_of(bucket, map_step), greatest(map_step, width)) AS cell_seconds, bands.1 AS edges
            FROM placed_keys({{> ../parts/questions/args}}, kind = {kind:String})))
    GROUP BY time, number
    ORDER BY number, time WITH FILL FROM step_of(window_start, map_step) TO toDateTime(window_end, 'UTC') STEP map_step)
WHERE number > 0;
