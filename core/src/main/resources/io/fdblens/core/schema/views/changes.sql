-- What changed at `at`? Each view compares the part of the window before it with the part after.
-- They compare estimates, so a new sample rate is no change. `impact` is the change as a share of
-- the whole, and orders the rows. A verdict of `worse` is a regression.

-- An attempt's squared duration, from the histogram, stands for its part of a sum's variance.
CREATE OR REPLACE VIEW shape_moments AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution
SELECT s.description AS shape, sum(b.sampled) AS sampled, sum(b.unrated) AS unrated, sum(b.weighted) AS weighted,
    sum(b.waited) AS waited, sum(b.lasted) AS lasted, sum(b.squares) AS squares, sum(b.squared_weights) AS squared_weights
FROM (
    SELECT shape, {{> ../parts/questions/counts}}, sum(waiting_us * w) / 1e6 AS waited, sum(duration_us * w) / 1e6 AS lasted,
        sum(w * w * arraySum((bin, count) -> count * exp2(bin / 4), histogram.1, histogram.2)) / 1e12 AS squares,
        sum(n * w * w) AS squared_weights
    FROM {{> ../parts/questions/chosen_attempts}}
    GROUP BY shape) AS b
{{> ../parts/questions/join_shapes}}
GROUP BY s.description;

-- `measure` is load or latency, which is an attempt's mean duration. The subject (all) is the whole.
-- A shape is new if it has no sample before, where its share would have given it ten. That is no
-- regression by itself, since it may only replace another.
CREATE OR REPLACE VIEW shape_changes AS
WITH {{> ../parts/questions/sides}}, {{> ../parts/questions/verdict}}, 1.5 AS factor
SELECT measure, subject, before, after, impact, sigmas, sampled_before, sampled_after,
    multiIf(least(all_before, all_after) < 30, 'too few samples',
        sampled_before = 0, if(sampled_after * all_before >= 10 * all_after, 'new', 'too few samples'),
        sampled_after = 0, if(sampled_before * all_after >= 10 * all_before, 'gone', 'too few samples'),
        judgement) AS verdict,
    row_number() OVER (PARTITION BY measure ORDER BY subject != '(all)', abs(impact) DESC, subject) - 1 AS place
FROM (
    SELECT subject, m.1 AS measure, m.2 AS before, m.3 AS after, m.4 AS variance, m.5 AS impact,
        toUInt64(b[1]) AS sampled_before, toUInt64(a[1]) AS sampled_after, all_before, all_after
    FROM (
        -- Samples, unrated samples, attempts, time waited, time lasted, and the two sums of squares.
        SELECT subject, arrayResize(sumForEachIf(moments, NOT late), 7) AS b, arrayResize(sumForEachIf(moments, late), 7) AS a,
            max(greatest(b[4] / before_seconds, a[4] / after_seconds)) OVER () AS whole_load,
            max(a[5]) OVER () AS whole_time, max(b[1]) OVER () AS all_before, max(a[1]) OVER () AS all_after
        FROM (
            SELECT false AS late, * FROM shape_moments({{> ../parts/questions/before_args}})
            UNION ALL SELECT true, * FROM shape_moments({{> ../parts/questions/after_args}}))
        ARRAY JOIN [shape, '(all)'] AS subject,
            arrayWithConstant(2, [toFloat64(sampled), toFloat64(unrated), weighted, waited, lasted, squares, squared_weights]) AS moments
        GROUP BY subject)
    ARRAY JOIN [
        ('load', if(b[2] > 0.05 * b[1], NULL, b[4] / before_seconds), if(a[2] > 0.05 * a[1], NULL, a[4] / after_seconds),
            b[6] / pow(before_seconds, 2) + a[6] / pow(after_seconds, 2),
            (a[4] / after_seconds - b[4] / before_seconds) / whole_load),
        ('latency', b[5] / b[3], a[5] / a[3],
            greatest(b[6] - pow(b[5] / b[3], 2) * b[7], 0) / pow(b[3], 2) + greatest(a[6] - pow(a[5] / a[3], 2) * a[7], 0) / pow(a[3], 2),
            (a[5] - a[3] * b[5] / b[3]) / greatest(whole_time, a[3] * b[5] / b[3]))] AS m
    WHERE measure = 'load' OR least(sampled_before, sampled_after) >= 30)
ORDER BY measure DESC, subject = '(all)', impact DESC, subject;

-- Conflicts a second on each range. The whole is all commits and conflicts.
CREATE OR REPLACE VIEW conflict_changes AS
WITH {{> ../parts/questions/time}}, {{> ../parts/questions/chosen}}, 0 AS resolution,
    {{> ../parts/questions/sides}}, {{> ../parts/questions/verdict}}, 1.5 AS factor,
    {{> ../parts/questions/range_text}},
    assumeNotNull((SELECT sum(n * w) FROM {{> ../parts/questions/chosen_attempts}}
        WHERE committed OR error_code = 1020)) / (before_seconds + after_seconds) AS tried
SELECT 'conflicts' AS measure,
    if(whole, '(all)', range_text(tenant, text, key, end_key, l.directory, l.directory_length)) AS subject,
    before, after, impact, sigmas, sampled_before, sampled_after, judgement AS verdict,
    escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT whole, if(whole, '', r.tenant) AS tenant, if(whole, '', r.key) AS key, if(whole, '', r.end_key) AS end_key,
        max(r.label) AS label, max(r.text) AS text, sumIf(sampled, NOT late) AS sampled_before, sumIf(sampled, late) AS sampled_after,
        if(sumIf(unrated, NOT late) > 0.05 * sampled_before, NULL, sumIf(weighted, NOT late) / before_seconds) AS before,
        if(sumIf(unrated, late) > 0.05 * sampled_after, NULL, sumIf(weighted, late) / after_seconds) AS after,
        sum(r.variance / pow(if(late, after_seconds, before_seconds), 2)) AS variance,
        sum(weighted / if(late, after_seconds, -before_seconds)) / tried AS impact
    FROM (
        SELECT false AS late, * FROM range_conflicts({{> ../parts/questions/before_args}})
        UNION ALL SELECT true, * FROM range_conflicts({{> ../parts/questions/after_args}})) AS r
    ARRAY JOIN [false, true] AS whole
    GROUP BY whole, tenant, key, end_key
    QUALIFY whole OR abs(impact) >= 0.05
        OR row_number() OVER (ORDER BY whole, abs(impact) DESC, tenant, key, end_key) <= {top:UInt32}) AS b
{{> ../parts/questions/join_labels}}
ORDER BY whole, impact DESC, subject;

-- The share of each key that is hot on either side. To be worse, its share must double, and not only
-- because other traffic fell. A kind's `whole` row carries its totals past the HAVING.
CREATE OR REPLACE VIEW key_changes AS
WITH {{> ../parts/questions/sides}}, {{> ../parts/questions/verdict}}, 2 AS factor,
    {{> ../parts/questions/range_text}}
SELECT concat(toString(kind), ' share') AS measure,
    range_text(tenant, text, key, end_key, l.directory, l.directory_length) AS subject,
    before, after, impact, sigmas, sampled_before, sampled_after,
    multiIf(least(all_before, all_after) < 100, 'too few samples',
        judgement = 'worse' AND NOT busier, 'same', judgement) AS verdict,
    escaped(left(key, 256)) AS escaped_key
FROM (
    SELECT kind, tenant, key, end_key, max(k.label) AS label, max(k.text) AS text, max(hot) AS ever_hot, grouping(key) AS whole,
        sumIf(weighted, late) / after_seconds >= 1.5 * sumIf(weighted, NOT late) / before_seconds AS busier,
        sumIf(sampled, NOT late) AS sampled_before, sumIf(sampled, late) AS sampled_after,
        max(maxIf(all_sampled, NOT late)) OVER (PARTITION BY kind) AS all_before,
        max(maxIf(all_sampled, late)) OVER (PARTITION BY kind) AS all_after,
        sumIf(count_share, NOT late) AS before, sumIf(count_share, late) AS after, after - before AS impact,
        (before + after) / 2 * (1 / greatest(all_before, 1) + 1 / greatest(all_after, 1)) AS variance
    FROM (
        SELECT false AS late, * FROM key_shares({{> ../parts/questions/before_args}})
        UNION ALL SELECT true, * FROM key_shares({{> ../parts/questions/after_args}})) AS k
    GROUP BY GROUPING SETS ((kind, tenant, key, end_key), (kind))
    HAVING whole OR ever_hot
    QUALIFY NOT whole) AS b
{{> ../parts/questions/join_labels}}
ORDER BY impact DESC, subject, measure;

-- The window's notices, and one for each side that history does not fill.
CREATE OR REPLACE VIEW change_notices AS
WITH {{> ../parts/questions/sides}}
SELECT * FROM (
    SELECT * FROM notices({{> ../parts/questions/args}})
    UNION ALL
    SELECT 'warning', concat('History covers only ', toString(held), ' of the ', toString(asked), ' seconds ', side,
        ' the release. Rates are taken over that part.')
    FROM system.one
    ARRAY JOIN ['before', 'after'] AS side, [before_held, after_held] AS held,
        [{at:UInt32} - {since:UInt32}, {until:UInt32} - {at:UInt32}] AS asked
    WHERE held + 30 < asked)
ORDER BY indexOf(['error', 'warning', 'ok', 'note'], level), message;
