-- Findings. A rule is judged on the whole cluster, or the chosen data centres, so that narrowing to
-- one prefix does not make its keys look hot. The other filters then choose among the findings.
-- Every rule has a least number of samples. `strength` is a share, which orders the findings.

CREATE OR REPLACE VIEW key_findings AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/names}}, {{> ../parts/questions/evidence}}
SELECT multiIf(kind = 'scan', 'Hot range', atomic_share >= 0.5, 'Hot atomic counter', 'Hot key') AS finding,
    label, toUInt32(0) AS shape, tenant, text, key, end_key, operation_of_kind(kind) AS operation,
    count_share AS strength, estimated >= 1000 * active_seconds AS severe, sampled,
    concat(percent(count_share), ' of all ', toString(kind), 's', speed(estimated, unrated)) AS evidence,
    example_id, example_time
FROM key_shares({{> ../parts/questions/args}})
WHERE hot;

-- A pattern advances in a bucket if all of its writes lie beyond those of two buckets earlier.
CREATE OR REPLACE VIEW ascent_findings AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, {{> ../parts/questions/evidence}}
SELECT 'Ever-increasing keys' AS finding, argMax(last_label, bucket) AS label, toUInt32(0) AS shape, tenant,
    '' AS text, '' AS key, '' AS end_key, 'commit' AS operation,
    sum(t.weighted) / sum(sum(t.weighted)) OVER () AS strength, sum(t.estimated) >= 1000 * seconds AS severe,
    sum(t.sampled) AS sampled,
    concat(percent(strength), ' of all writes', speed(sum(t.estimated), sum(t.unrated)), '; advances in ',
        toString(countIf(advances)), ' of ', toString(count() - 2), ' periods') AS evidence,
    toString(argMax(example, bucket)) AS example_id, max(bucket) AS example_time
FROM (
    SELECT *, row_number() OVER in_time > 2 AND low > lagInFrame(high, 2) OVER in_time AS advances FROM (
        SELECT l.pattern AS pattern, tenant, bucket, min(b.low) AS low, max(b.high) AS high,
            any(b.label) AS last_label, any(b.example) AS example, sum(b.sampled) AS sampled,
            sum(b.unrated) AS unrated, sum(b.estimated) AS estimated, sum(b.weighted) AS weighted
        FROM (
            SELECT label, tenant, step_of(k.bucket, if(seconds <= 910, 10, 300)) AS bucket, min(first_key) AS low,
                max(last_key) AS high, any(k.example_id) AS example, {{> ../parts/questions/counts}}
            FROM {{> ../parts/questions/chosen_keys}} AS k
            WHERE kind = 'write' AND k.end_key = ''
            GROUP BY label, tenant, bucket) AS b
        {{> ../parts/questions/join_labels}}
        GROUP BY pattern, tenant, bucket)
    WINDOW in_time AS (PARTITION BY pattern, tenant ORDER BY bucket)) AS t
GROUP BY pattern, tenant
QUALIFY strength >= 0.05 AND sampled >= 100 AND count() >= 5 AND countIf(advances) >= 0.8 * (count() - 2)
    AND (sum(t.unrated) > 0 OR sum(t.estimated) >= 20 * (max(bucket) - min(bucket)));

CREATE OR REPLACE VIEW conflict_findings AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution,
    {{> ../parts/questions/evidence}},
    assumeNotNull((SELECT sum(n * w) FROM {{> ../parts/questions/chosen_attempts}}
        WHERE committed OR error_code = 1020)) AS tried
SELECT 'Contended range' AS finding, label, toUInt32(0) AS shape, tenant, text, key, end_key, 'commit' AS operation,
    weighted / tried AS strength, strength >= 0.1 AS severe, sampled,
    concat(percent(strength), ' of all commits fail on it', speed(estimated, unrated)) AS evidence,
    toString(worst.2) AS example_id, worst.3 AS example_time
FROM range_conflicts({{> ../parts/questions/args}})
WHERE sampled >= 20 AND strength >= 0.02;

CREATE OR REPLACE VIEW shape_findings AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution,
    {{> ../parts/questions/evidence}}
SELECT rule.1 AS finding, label, shape, '' AS tenant, '' AS text, '' AS key, '' AS end_key, rule.2 AS operation,
    rule.4 / everything AS strength, rule.6 AS severe, rule.3 AS sampled,
    concat(percent(rule.4 / weighted), ' of its attempts ', rule.7) AS evidence,
    toString(rule.8.2) AS example_id, rule.8.3 AS example_time
FROM (
    SELECT any(b.shape) AS shape, argMax(b.label, b.attempts) AS label, sum(b.attempts) AS weighted,
        sum(weighted) OVER () AS everything, sumForEach(b.flagged) AS ns, sumForEach(b.weighted_flagged) AS ws,
        sum(ws[5]) OVER () / everything AS lookup_share, max(b.slow) AS slow, max(b.big) AS big,
        max(b.chain) AS chain, max(b.wide) AS wide
    FROM (
        SELECT shape, label, sum(n * w) AS attempts,
            [sum(large), sum(long), sum(serial), sum(wide_clearing), sum(directory_reading)] AS flagged,
            [sum(large * w), sum(long * w), sum(serial * w), sum(wide_clearing * w), sum(directory_reading * w)] AS weighted_flagged,
            max(slowest) AS slow, max(largest) AS big, max(most_serial) AS chain, max(most_wide) AS wide
        FROM {{> ../parts/questions/chosen_attempts}}
        GROUP BY shape, label) AS b
    {{> ../parts/questions/join_shapes}}
    GROUP BY s.description)
-- Name, operation, samples, their weight, whether it is raised, whether it is severe, evidence, example.
ARRAY JOIN [
    ('Large transactions', 'commit', ns[1], ws[1], ns[1] >= 3, big.1 >= 5e6,
        concat('write 1 MB or more, up to ', formatReadableDecimalSize(big.1)), big),
    ('Long transactions', 'get', ns[2], ws[2], ns[2] >= 5 AND ws[2] >= 0.01 * weighted, slow.1 >= 5e6,
        concat('take 2.5 s or more, up to ', toString(round(slow.1 / 1e6, 1)), ' s'), slow),
    ('Many reads in series', 'get', ns[3], ws[3], ns[3] >= 10 AND ws[3] >= 0.1 * weighted, 0,
        concat('make 20 or more reads one after another, up to ', toString(chain.1)), chain),
    ('Wide clears', 'commit', ns[4], ws[4], ns[4] >= 5, 0, 'clear a range beyond the ids of one pattern', wide),
    ('Directory lookups', 'get', ns[5], ws[5], ns[5] >= 20 AND lookup_share >= 0.1, 1,
        concat('read directory metadata, as do ', percent(lookup_share), ' of all attempts'), slow)] AS rule
WHERE rule.5;

-- The stem is a pattern's first part, written as an entry of `prefixes`. The example is the slowest
-- attempt of a shape that has the stem's busiest pattern.
CREATE OR REPLACE VIEW label_findings AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution,
    {{> ../parts/questions/evidence}}, {{> ../parts/questions/stem}}
SELECT 'Busy unlabelled keys' AS finding, any(f.label) AS label, toUInt32(0) AS shape, '' AS tenant,
    '' AS text, '' AS key, '' AS end_key, '' AS operation, any(f.share) AS strength, 0 AS severe, any(f.sampled) AS sampled,
    concat(percent(strength), ' of operations on keys') AS evidence,
    toString(maxIf(e.slow, position(e.description, f.pattern) > 0).2) AS example_id,
    maxIf(e.slow, position(e.description, f.pattern) > 0).3 AS example_time, entry
FROM (
    SELECT if(endsWith(l.prefix, 'unknown)'), stem(l.pattern), '') AS entry, argMax(b.label, b.weighted) AS label,
        argMax(l.pattern, b.weighted) AS pattern, sum(b.sampled) AS sampled,
        sum(b.weighted) / sum(sum(b.weighted)) OVER () AS share
    FROM (
        SELECT label, {{> ../parts/questions/counts}}
        FROM {{> ../parts/questions/chosen_operations}} WHERE label != 0 GROUP BY label) AS b
    {{> ../parts/questions/join_labels}}
    GROUP BY entry
    QUALIFY entry != '' AND share >= 0.1 AND sampled >= 100) AS f
CROSS JOIN (
    SELECT s.description AS description, slow
    FROM (SELECT shape, max(slowest) AS slow FROM {{> ../parts/questions/chosen_attempts}} GROUP BY shape) AS b
    {{> ../parts/questions/join_shapes}}) AS e
GROUP BY entry;

-- At most five of each finding, the severe ones first.
CREATE OR REPLACE VIEW findings AS
WITH {{> ../parts/questions/chosen}}, {{> ../parts/questions/range_text}},
    map('datacenter', wanted['datacenter']) AS judged
SELECT multiIf(severe, 'high', entry != '', 'low', 'medium') AS severity, finding,
    multiIf(b.shape != 0, s.description, entry != '', entry, finding = 'Ever-increasing keys',
        concat(if(tenant = '', '', concat(escaped(tenant), ': ')), l.pattern),
        range_text(tenant, text, key, end_key, l.directory, l.directory_length)) AS subject,
    evidence, sampled, map(
        'Hot key', 'One storage team serves this key. Cache it if it is read, or split it over several keys if it is written.',
        'Hot range', 'One storage team serves this range. Cache what the scan returns, or scan it less often.',
        'Hot atomic counter', 'Atomic writes do not conflict, but all land on one storage team. Spread the counter over several keys and add them up on reading.',
        'Ever-increasing keys', 'Every write lands on the last shard of the range. Put a hash or a bucket number before the increasing part.',
        'Contended range', 'Use an atomic operation or a snapshot read, split the key, or shorten the time between the read and the commit.',
        'Large transactions', 'Large commits delay all others, and fail at 10 MB. Split the work into commits under 1 MB.',
        'Long transactions', 'An attempt fails after 5 s. Move other work out of it, or continue in a new transaction.',
        'Many reads in series', 'Each read waits for the last. Start them together, or use one range read.',
        'Wide clears', 'A wide clear conflicts with every reader of the range and leaves work for storage servers. Clear less at a time.',
        'Directory lookups', 'All directory metadata lies on one storage team. Open each directory once and keep the subspace.',
        'Busy unlabelled keys', 'Add the entry to prefixes in the resource, so that these keys rank together.')[finding] AS advice,
    example_id, example_time, l.pattern AS pattern
FROM (
    SELECT *, '' AS entry FROM key_findings({{> ../parts/questions/window_args}}, filters = judged)
    -- Whether keys increase shows in any few hours, and takes a pass over all written keys.
    UNION ALL SELECT *, '' FROM ascent_findings(cluster = {cluster:String}, until = {until:UInt32}, filters = judged,
        since = greatest({since:UInt32}, least({until:UInt32}, toUInt32(now())) - 21600))
    UNION ALL SELECT *, '' FROM conflict_findings({{> ../parts/questions/window_args}}, filters = judged)
    UNION ALL SELECT *, '' FROM shape_findings({{> ../parts/questions/window_args}}, filters = judged)
    UNION ALL SELECT * FROM label_findings({{> ../parts/questions/window_args}}, filters = judged)) AS b
{{> ../parts/questions/join_labels}}
{{> ../parts/questions/join_shapes}}
WHERE chosen('prefix', l.prefix) AND chosen('pattern', l.pattern) AND (operation = '' OR chosen('operation', operation))
    -- Directory lookups have their own finding, and the metadata version is not read from storage.
    AND NOT (startsWith(finding, 'Hot') AND l.pattern IN ('(directory metadata)', '(system)'))
ORDER BY severe DESC, entry != '', strength DESC, finding, subject
LIMIT 5 BY finding;
