-- Are we creating hot spots? `kind` is read, scan or write. Beyond 15 minutes these read the key
-- rollup, so a key's count leaves out each five minutes in which it had under 0.2% of the accesses.

-- The `top` keys of a `kind`, which may be all, each with its share of the accesses of its own kind. `rank_by` is accesses
-- or bytes. A key that was seen once is not hot, so it is listed only by its bytes, or if it was searched for.
--
-- A busy cluster has more keys than fit in memory. GROUP BY spills them to disk and a window function cannot, so none runs
-- over all keys. Each kind's totals, which include the pooled accesses, travel with the top keys in a `whole` row.
CREATE OR REPLACE VIEW key_shares AS
WITH CAST({rank_by:String} AS Enum8('accesses', 'bytes')) = 'bytes' AS by_bytes,
    toInt8(CAST({kind:String} AS Enum8('all' = 0, 'read' = 1, 'scan' = 2, 'write' = 3))) AS chosen_kind
SELECT *, weighted / max(weighted) OVER same_kind AS count_share,
    weighted_bytes / greatest(max(weighted_bytes) OVER same_kind, 1) AS byte_share
FROM (
    SELECT kind, tenant, key, end_key, grouping(key) AS whole, max(accesses.label) AS label, max(accesses.text) AS text,
        sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated, sum(samples * weight) AS estimated,
        sum(samples * share_weight) AS weighted, sum(atomics) / sampled AS atomic_share, sum(bytes * weight) AS estimated_bytes,
        sum(bytes * share_weight) AS weighted_bytes, sum(latency_us * share_weight) / weighted / 1e6 AS mean,
        if(by_bytes, weighted_bytes, weighted) AS size, toString(argMax(accesses.example_id, bucket)) AS example_id,
        max(bucket) AS example_time
    FROM chosen_keys({{> ../parts/filtered_args}}) AS accesses
    WHERE chosen_kind = 0 OR toInt8(kind) = chosen_kind
    GROUP BY GROUPING SETS ((kind, pooled, tenant, key, end_key), (kind))
    HAVING whole OR (NOT pooled AND if(by_bytes, weighted_bytes > 0, sampled > 1 OR {filters:Map(String, Array(String))}['key'][1] != ''))
    ORDER BY whole DESC, size DESC, kind, tenant, key, end_key
    LIMIT {top:UInt32} + 3)
WINDOW same_kind AS (PARTITION BY kind)
QUALIFY NOT whole
ORDER BY size DESC, kind, tenant, key, end_key
LIMIT {top:UInt32};

-- The `top` keys or ranges of one `kind`, as people read them. `rank_by` is accesses or bytes.
CREATE OR REPLACE VIEW ranked_keys AS
WITH {{> ../parts/covered_time}}, {{> ../parts/key_text}}, if({rank_by:String} = 'bytes', byte_share, count_share) AS rank
SELECT range_text(tenant, text, key, end_key, of_label.directory, of_label.directory_length) AS key_text,
    of_label.prefix AS prefix, of_label.pattern AS pattern, sampled, unrated,
    if(unrated = sampled, NULL, estimated) AS estimate, estimate / seconds AS rate, count_share,
    sum(rank) OVER (ORDER BY rank DESC, tenant, key, end_key) AS cumulative_share,
    if(unrated = sampled, NULL, estimated_bytes / seconds) AS byte_rate, mean, atomic_share,
    example_id, example_time, tenant, key, end_key, escaped(left(key, 256)) AS escaped_key,
    byte_share, weighted_bytes / weighted AS mean_bytes
FROM key_shares({{> ../parts/filtered_args}}, kind = toString(CAST({kind:String} AS Enum8('read', 'scan', 'write'))),
    rank_by = {rank_by:String}, top = {top:UInt32}) AS top_keys
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = top_keys.label
ORDER BY rank DESC, tenant, key, end_key;

-- `ranked_keys` by accesses.
CREATE OR REPLACE VIEW hot_keys AS
SELECT * FROM ranked_keys({{> ../parts/filtered_args}}, kind = {kind:String}, rank_by = 'accesses', top = {top:UInt32});

-- The busiest keys and ranges of all kinds together. A share is of the accesses of its own kind.
CREATE OR REPLACE VIEW busiest_keys AS
WITH {{> ../parts/covered_time}}, {{> ../parts/key_text}}
SELECT toString(top_keys.kind) AS kind, range_text(tenant, text, key, end_key, of_label.directory, of_label.directory_length) AS key_text,
    sampled, unrated, if(unrated = sampled, NULL, estimated) AS estimate, estimate / seconds AS rate, count_share,
    if(unrated = sampled, NULL, estimated_bytes / seconds) AS byte_rate, example_id, example_time
FROM key_shares({{> ../parts/filtered_args}}, kind = 'all', rank_by = 'accesses', top = {top:UInt32}) AS top_keys
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = top_keys.label
ORDER BY weighted DESC, kind, tenant, key, end_key;

-- Who reads and writes the chosen keys: accesses by transaction, which is the name or else the shape, as `filter` says.
CREATE OR REPLACE VIEW key_users AS
WITH {{> ../parts/covered_time}}
SELECT if(of_name.tells, of_name.description, of_shape.description) AS transaction, if(of_name.tells, 'name', 'shape') AS filter,
    toString(per_user.kind) AS kind, sum(per_user.sampled) AS sampled, sum(per_user.unrated) AS unrated,
    if(unrated = sampled, NULL, sum(per_user.estimated)) AS estimate, estimate / seconds AS rate,
    sum(per_user.weighted) / sum(sum(per_user.weighted)) OVER () AS count_share,
    if(unrated = sampled, NULL, sum(per_user.estimated_bytes) / seconds) AS byte_rate,
    toString(max(per_user.newest).2) AS example_id, max(per_user.newest).1 AS example_time
FROM (
    SELECT shape, name, kind, sum(samples) AS sampled, sumIf(samples, weight = 0) AS unrated,
        sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted, sum(bytes * weight) AS estimated_bytes,
        max((bucket, example_id)) AS newest
    FROM chosen_keys({{> ../parts/filtered_args}})
    GROUP BY shape, name, kind) AS per_user
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = per_user.shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = per_user.name
GROUP BY transaction, filter, kind
ORDER BY count_share DESC, transaction, kind;

-- The `top` busiest regions, which are keys' first `depth` bytes.
-- A pooled key counts as distinct in each five minutes.
-- The `whole` row holds the total, so that the window function sees only the top rows.
CREATE OR REPLACE VIEW hot_regions AS
WITH {{> ../parts/covered_time}}, {{> ../parts/key_text}}
SELECT range_text(tenant, '', region, '', of_label.directory, of_label.directory_length) AS key_text,
    sampled, unrated, if(unrated = sampled, NULL, estimated) AS estimate, estimate / seconds AS rate,
    weighted / max(weighted) OVER () AS count_share, write_share, distinct_keys,
    tenant, region AS key, escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT tenant, left(key, {depth:UInt32}) AS region, max(accesses.label) AS label, sum(samples) AS sampled,
        sumIf(samples, weight = 0) AS unrated, sum(samples * weight) AS estimated, sum(samples * share_weight) AS weighted,
        grouping(region) AS whole, sumIf(samples * share_weight, kind = 'write') / weighted AS write_share,
        uniqIf(key, NOT pooled) + sumIf(keys, pooled) AS distinct_keys
    FROM chosen_keys({{> ../parts/filtered_args}}) AS accesses
    GROUP BY GROUPING SETS ((tenant, region), ())
    ORDER BY whole DESC, weighted DESC, tenant, region
    LIMIT {top:UInt32} + 1) AS top_regions
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = top_regions.label
QUALIFY NOT whole
ORDER BY count_share DESC, tenant, key;

-- The chosen accesses of one `kind`, each with a `place` that orders the keys of all tenants.
-- `kind` may also be all.
CREATE OR REPLACE VIEW placed_keys AS
WITH toInt8(CAST({kind:String} AS Enum8('all' = 0, 'read' = 1, 'scan' = 2, 'write' = 3))) AS chosen_kind
SELECT *, if(tenant = '', concat('\0', key), concat('\x01', tenant, '\0', key)) AS place
FROM chosen_keys({{> ../parts/filtered_args}})
WHERE chosen_kind = 0 OR toInt8(kind) = chosen_kind;

-- Cuts the key space into at most 56 bands, from a sample drawn in proportion to accesses. Each
-- of the busiest keys gets a band, each of the busiest patterns starts one, and the rest are even.
CREATE OR REPLACE VIEW key_bands AS
WITH {{> ../parts/key_text}}
SELECT edge, concat(leftPad(toString(row_number() OVER (ORDER BY place)), 2, '0'), ' ',
    if(busiest, '', 'keys from '),
    replaceRegexpOne(range_text(tenant, text, key, '', of_label.directory, of_label.directory_length), '^(.{57}).{4,}', '\\1...')) AS band,
    NOT busiest AS pooled
FROM (
    SELECT *, lagInFrame(busiest) OVER (ORDER BY place) AS follows,
        if(follows AND NOT busiest, concat(lagInFrame(place) OVER (ORDER BY place), '\0'), place) AS edge
    FROM (
        SELECT *, hits >= 20 AND row_number() OVER (ORDER BY hits DESC, place) <= 10 AS busiest,
            place = pattern_start AND dense_rank() OVER (ORDER BY pattern_draws DESC, pattern_start) <= 12 AS opens,
            (row_number() OVER (ORDER BY place) - 1) % (intDiv(count() OVER (), 24) + 1) = 0 AS even
        FROM (
            SELECT place, tenant, key, text, drawn_keys.label AS label, hits,
                min(place) OVER (PARTITION BY of_label.pattern) AS pattern_start,
                sum(draws) OVER (PARTITION BY of_label.pattern) AS pattern_draws
            FROM (
                SELECT place, tenant, key, maxIf(draw.text, end_key = '') AS text, max(draw.label) AS label,
                    sumIf(samples, NOT pooled) AS hits, count() AS draws
                FROM (
                    SELECT place, tenant, key, end_key, text, label, samples, pooled
                    FROM placed_keys({{> ../parts/filtered_args}}, kind = {kind:String})
                    ORDER BY (cityHash64(key, bucket, example_id) % 1000000) / samples, place
                    LIMIT 3000) AS draw
                GROUP BY place, tenant, key) AS drawn_keys
            GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = drawn_keys.label))
    QUALIFY busiest OR follows OR opens OR even) AS drawn_keys
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = drawn_keys.label
ORDER BY edge;

-- Accesses by time and band. A band is one key, or if `pooled` all keys from the one that it names up to the next band.
CREATE OR REPLACE VIEW key_space AS
WITH {{> ../parts/covered_time}},
    if(window_seconds <= 910, chart_step, greatest(chart_step, 300)) AS map_step,
    assumeNotNull((SELECT (arrayResize(arraySort(groupArray(edge)), 64, '\xff'), arraySort(groupArray((band, pooled))))
        FROM key_bands({{> ../parts/filtered_args}}, kind = {kind:String}))) AS bands,
    -- One step of a binary search among the edges, which are padded with a byte beyond every place.
    ((found, stride) -> found + stride * (place >= edges[found + stride])) AS probe
SELECT time, band, toBool(is_pool) AS pooled, map_step AS step, sampled, if(sampled > 0 AND unrated = sampled, NULL, per_second) AS rate
FROM (
    SELECT time, any(band_names[number]) AS band, any(band_is_pool[number]) AS is_pool, sum(samples) AS sampled,
        sumIf(samples, weight = 0) AS unrated, sum(samples * weight / cell_seconds) AS per_second
    FROM (
        SELECT *, probe(probe(probe(1, 32), 16), 8) AS coarse
        FROM (
            SELECT step_of(greatest(toUInt32(bucket), window_start), map_step) AS time, place, samples, weight,
                seconds_in(covered, step_of(bucket, map_step), greatest(map_step, width)) AS cell_seconds,
                bands.1 AS edges, bands.2.1 AS band_names, bands.2.2 AS band_is_pool
            FROM placed_keys({{> ../parts/filtered_args}}, kind = {kind:String})))
    GROUP BY time, probe(probe(probe(coarse, 4), 2), 1) AS number
    ORDER BY band, is_pool, time WITH FILL FROM step_of(window_start, map_step) TO toDateTime(window_end, 'UTC') STEP map_step)
WHERE band != '';
