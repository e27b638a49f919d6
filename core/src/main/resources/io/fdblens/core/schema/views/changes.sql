-- What changed at `at`? Each view compares the part of the window before it with the part after.
-- They compare estimates, so a new sample rate is no change. `impact` is the change as a share of the
-- whole, and orders the rows. Only the verdict `worse` is a regression; docs/investigating.md has the others.

-- The sums of each subject in twelve parts: the sixths of the time before, and then those of the time after.
-- `dimension` is transaction, shape or tenant. A part is an array: 1 samples, 2 those of unknown rate, 3 attempts,
-- 4 commits, 5 conflicts, 6 errors, 7 waiting, 8 duration, 9 bytes read, 10 bytes written, 11 and 12 the squares
-- of those two, and from 13 on the durations' histogram.
--
-- A release can change a transaction's shape or name. So a subject that is new after it is counted with the
-- most similar one that has shrunk by at least half as much, and `became` names it.
CREATE OR REPLACE VIEW release_sums AS
WITH {{> ../parts/release_sides}},
    toUInt32(multiIf(window_seconds <= 14420, 10, window_seconds <= 518420, 300, 3600)) AS period,
    CAST({dimension:String} AS Enum8('transaction', 'shape', 'tenant')) AS compared,
    (text -> extractAll(text, '(?:^|; )(\\w+)')) AS verbs,
    parts AS (
        SELECT multiIf(compared = 'shape', per_period.shape, compared = 'tenant', tenant, transaction) AS own, part,
            argMax(per_period.shape, (attempts, per_period.shape)) AS shape,
            sumForEach([toFloat64(sampled), toFloat64(unrated), attempts, commits, conflicts, errors,
                waiting, duration, read_bytes, write_bytes, read_squares, write_squares]) AS sums,
            CAST(sumMap(durations) AS Map(UInt16, Float64)) AS bins
        FROM (
            SELECT toUInt8(least(6 * greatest(time - {since:UInt32}, 0) / (before_end - {since:UInt32}), 5)) AS part, *
            FROM attempt_totals(cluster = {cluster:String}, since = {since:UInt32}, until = before_end,
                filters = {filters:Map(String, Array(String))}, step = period)
            UNION ALL
            SELECT toUInt8(6 + least(6 * greatest(time - after_start, 0) / ({until:UInt32} - after_start), 5)), *
            FROM attempt_totals(cluster = {cluster:String}, since = after_start, until = {until:UInt32},
                filters = {filters:Map(String, Array(String))}, step = period)) AS per_period
        GROUP BY own, part),
    rates AS (
        SELECT *, before_seconds AS old_seconds, after_seconds AS new_seconds,
            sumIf(sums[3], part < 6) OVER (PARTITION BY own) / ifNull(old_seconds, 1) AS rate_before,
            sumIf(sums[3], part >= 6) OVER (PARTITION BY own) / ifNull(new_seconds, 1) AS rate_after,
            argMax(shape, sums[3]) OVER (PARTITION BY own) AS usual_shape, part = min(part) OVER (PARTITION BY own) AS is_first
        FROM parts),
    candidates AS (
        SELECT *, groupArraySortedIf(50)((rate_after - rate_before, own, usual_shape, rate_after < 0.1 * rate_before),
            is_first AND rate_after < 0.9 * rate_before) OVER () AS shrunk
        FROM rates),
    followed AS (
        SELECT *, arraySort(old -> ngramDistance(old.3, usual_shape), arrayFilter(
            old -> compared != 'tenant' AND rate_before < 0.05 * rate_after AND -old.1 >= 0.5 * rate_after
                -- Its text is alike, or it does the same operations as often as one that is gone. A name is
                -- followed only in the second way.
                AND ((own = usual_shape AND ngramDistance(old.3, usual_shape) <= 0.5)
                    OR (old.4 AND verbs(old.3) = verbs(usual_shape) AND -old.1 <= 1.5 * rate_after)),
            shrunk))[1].2 AS predecessor
        FROM candidates)
SELECT subject, any(old_seconds) AS seconds_before, any(new_seconds) AS seconds_after,
    argMaxIf(own, sums[3], predecessor != '' AND subject != '(all)') AS became,
    if(subject = '(all)', '', argMax(usual_shape, sums[3])) AS shape,
    arrayMap(sums -> arrayResize(sums, 272),
        sumForEachResample(0, 12, 1)(arrayConcat(sums, arrayMap(bin -> bins[toUInt16(bin)], range(260))), part)) AS parts
FROM followed
ARRAY JOIN [if(predecessor = '', own, predecessor), '(all)'] AS subject
GROUP BY subject;

-- One row for each subject and measure, with its verdict.
-- The measures are load, read bytes, written bytes, errors and commits, all a second, and latency (the mean), p50
-- and p99, which are of attempts' durations. The subject (all) is the whole. `old` and `new` are a subject's sums before and
-- after, numbered as in `release_sums`. `filter` says which dimension a subject is of.
CREATE OR REPLACE VIEW changes_by AS
WITH {{> ../parts/significance}},
    -- Where each sum is in the arrays of `release_sums`.
    1 AS samples_at, 2 AS unrated_at, 3 AS attempts_at, 4 AS commits_at, 5 AS conflicts_at, 6 AS errors_at, 7 AS waiting_at,
    8 AS duration_at, 9 AS read_at, 10 AS written_at, 11 AS read_squares_at, 12 AS write_squares_at, 13 AS bins_at,
    (sums -> arraySlice(sums, bins_at)) AS bins_of,
    (bin -> exp2((bin - 1.5) / 8) / 1e6) AS seconds_of,
    -- Pearson's measure of how much sums vary between parts, beyond what their attempts explain, times their total.
    ((sums, attempts) -> arraySum((sum, count) -> if(count = 0, 0, pow(sum - count * arraySum(sums) / arraySum(attempts), 2) / count), sums, attempts)
        * arraySum(attempts) / greatest(arrayCount(count -> count > 0, attempts) - 1, 1)) AS scatter,
    sides AS (
        SELECT subject, became, shape, arraySlice(parts, 1, 6) AS old_parts, arraySlice(parts, 7) AS new_parts,
            arrayReduce('sumForEach', old_parts) AS old, arrayReduce('sumForEach', new_parts) AS new,
            seconds_before AS old_seconds, seconds_after AS new_seconds
        FROM release_sums({{> ../parts/filtered_args}}, at = {at:UInt32}, dimension = {dimension:String})),
    tails AS (
        SELECT *, anyIf(old, subject = '(all)') OVER () AS all_old, anyIf(new, subject = '(all)') OVER () AS all_new,
            arrayFirstIndex(sum -> sum >= 0.99 * old[attempts_at], arrayCumSum(bins_of(old))) AS old_bin,
            arrayFirstIndex(sum -> sum >= 0.99 * new[attempts_at], arrayCumSum(bins_of(new))) AS new_bin,
            arrayFirstIndex(sum -> sum >= 0.5 * old[attempts_at], arrayCumSum(bins_of(old))) AS old_middle,
            arrayFirstIndex(sum -> sum >= 0.5 * new[attempts_at], arrayCumSum(bins_of(new))) AS new_middle,
            intDiv(old_middle + new_middle, 2) AS middle_cut,
            -- A percentile is tested by counting the attempts beyond a point between its two values.
            least(intDiv(old_bin + new_bin, 2), least(old_bin, new_bin) + 12) AS cut,
            arraySum(arraySlice(old, bins_at + cut)) AS old_tail, arraySum(arraySlice(new, bins_at + cut)) AS new_tail,
            arraySum((count, bin) -> count * pow(seconds_of(bin), 2), bins_of(old + new), range(1, 261)) AS squares,
            arraySum((late, early, bin) -> (late / new[attempts_at] - early / old[attempts_at]) * seconds_of(bin) * (bin > cut),
                bins_of(new), bins_of(old), range(1, 261)) AS tail_change
        FROM sides),
    -- A sum is tested as a count of equal `unit`s, whose size gives it the variance that the sum has.
    measures AS (
        SELECT subject, became, shape, toUInt64(old[samples_at]) AS sampled_before, toUInt64(new[samples_at]) AS sampled_after,
            measure, per_second, before_sum, after_sum, unit, factor, least_impact,
            if(per_second, old_seconds, old[attempts_at]) AS before_base, if(per_second, new_seconds, new[attempts_at]) AS after_base,
            -- What one sample stands for.
            if(all_old[samples_at] = 0, all_new[attempts_at] / all_new[samples_at], all_old[attempts_at] / all_old[samples_at]) AS before_weight,
            if(all_new[samples_at] = 0, all_old[attempts_at] / all_old[samples_at], all_new[attempts_at] / all_new[samples_at]) AS after_weight,
            multiIf(per_second AND old[unrated_at] > 0.05 * old[samples_at], NULL, measure = 'p99', seconds_of(old_bin), measure = 'p50',
                seconds_of(old_middle),
                before_sum / before_base) AS before,
            multiIf(per_second AND new[unrated_at] > 0.05 * new[samples_at], NULL, measure = 'p99', seconds_of(new_bin), measure = 'p50',
                seconds_of(new_middle),
                after_sum / after_base) AS after,
            multiIf(measure = 'errors', (after - before) / greatest(all_old[attempts_at] / old_seconds, all_new[attempts_at] / new_seconds),
                per_second, (after - before) / greatest(all_old[field] / old_seconds, all_new[field] / new_seconds),
                if(measure = 'p99', tail_change, after - before) * new[attempts_at] / greatest(all_new[duration_at],
                    new[attempts_at] * old[duration_at] / old[attempts_at])) AS impact,
            all_new[field] / new_seconds - all_old[field] / old_seconds AS whole_change,
            all_new[field] / new_seconds / (all_old[field] / old_seconds) AS whole_ratio,
            (new[attempts_at] - new[conflicts_at] - new[errors_at]) / new_seconds < 0.8 * (old[attempts_at] - old[conflicts_at] - old[errors_at]) / old_seconds AS did_less,
            arrayMap(part -> if(measure IN ('p50', 'p99'), arraySum(arraySlice(part, bins_at + if(measure = 'p99', cut, middle_cut))),
                part[field]), old_parts) AS before_sums,
            arrayMap(part -> if(measure IN ('p50', 'p99'), arraySum(arraySlice(part, bins_at + if(measure = 'p99', cut, middle_cut))),
                part[field]), new_parts) AS after_sums,
            arrayMap(part -> part[attempts_at], old_parts) AS before_attempts,
            arrayMap(part -> part[attempts_at], new_parts) AS after_attempts,
            -- A few stalls are no regression, unless they slow a tenth of the attempts.
            measure IN ('load', 'latency', 'p99')
                AND NOT (new_tail / new[attempts_at] - old_tail / old[attempts_at] >= 0.1
                    AND new_tail / new[attempts_at] * new[samples_at] >= 30) AS may_be_stalls,
            per_second AND new[attempts_at] / new_seconds >= 1.3 * old[attempts_at] / old_seconds AS did_more
        FROM tails
        ARRAY JOIN
            ['load', 'latency', 'p99', 'read bytes', 'written bytes', 'errors', 'commits', 'p50'] AS measure,
            [true, false, false, true, true, true, true, false] AS per_second,
            [waiting_at, duration_at, duration_at, read_at, written_at, errors_at, commits_at, duration_at] AS field,
            [old[waiting_at], old[duration_at], old_tail, old[read_at], old[written_at], old[errors_at], old[commits_at],
                arraySum(arraySlice(old, bins_at + middle_cut))] AS before_sum,
            [new[waiting_at], new[duration_at], new_tail, new[read_at], new[written_at], new[errors_at], new[commits_at],
                arraySum(arraySlice(new, bins_at + middle_cut))] AS after_sum,
            [squares / (old[duration_at] + new[duration_at]),
                greatest(squares / (old[duration_at] + new[duration_at]) - (old[duration_at] + new[duration_at]) / (old[attempts_at] + new[attempts_at]), 0.01 * squares / (old[duration_at] + new[duration_at])), 1,
                (old[read_squares_at] + new[read_squares_at]) / (old[read_at] + new[read_at]),
                (old[write_squares_at] + new[write_squares_at]) / (old[written_at] + new[written_at]), 1, 1, 1] AS unit,
            [1.5, 1.5, 2, 2, 2, 2, 4 / 3, 1.6] AS factor,
            [0.05, 0.02, 0.01, 0.05, 0.05, 0.01, 0.05, 0.02] AS least_impact
        WHERE if(per_second, measure = 'load' OR before_sum + after_sum > 0, least(old[samples_at], new[samples_at]) >= 30)),
    spreads AS (
        SELECT *, greatest(before, after) / least(before, after) AS ratio,
            (scatter(before_sums, before_attempts) / before_weight + scatter(after_sums, after_attempts) / after_weight)
                / unit / (before_sum + after_sum) AS dispersion,
            arrayCount((sum, count) -> sum > 1.2 * count * before_sum / greatest(arraySum(before_attempts), 1), after_sums, after_attempts)
                / arrayCount(count -> count > 0, after_attempts) AS risen_parts
        FROM measures),
    -- The attempts of one stall are slow together, so they are less evidence than their number. Where the parts
    -- vary clearly more than chance allows, the test is weakened by that much. A stall hits all transactions and
    -- shows best in the whole, so each also gets its share of that. A rise must also last.
    tested AS (
        SELECT *, anyIf(dispersion, subject = '(all)') OVER same_measure AS whole_dispersion,
            greatest(if(dispersion > 2.5, dispersion, 1),
                if(whole_dispersion > 2.5, 1 + (whole_dispersion - 1) * sampled_after / max(sampled_after) OVER same_measure, 1)) AS inflation,
            standard_errors(before_sum / before_weight / unit, after_sum / after_weight / unit,
                before_base / before_weight, after_base / after_weight) / sqrt(if(may_be_stalls, inflation, 1)) AS errors,
            did_more OR measure = 'commits' OR if(may_be_stalls, risen_parts > 0.5, risen_parts >= 1 / 3) AS lasts
        FROM spreads
        WINDOW same_measure AS (PARTITION BY measure))
SELECT measure, subject, before, after, impact, errors AS sigmas, sampled_before, sampled_after,
    multiIf(
        before_base IS NULL OR after_base IS NULL, 'not covered',
        before IS NULL OR after IS NULL, 'rate unknown',
        -- That is no regression by itself. What it costs shows in (all).
        subject != '(all)' AND least(sampled_before, sampled_after) = 0,
            multiIf(greatest(sampled_before * before_weight / after_weight * after_base / before_base,
                sampled_after * after_weight / before_weight * before_base / after_base) < 10, 'too few samples', sampled_before = 0,
                'new', 'gone'),
        greatest(sampled_before, sampled_after) < 30 AND NOT is_significant(errors, ratio), 'too few samples',
        NOT ratio >= factor, 'same',
        NOT is_significant(errors, ratio) OR (errors > 0) != (after > before) OR (after > before AND NOT lasts), 'unclear',
        abs(impact) < least_impact OR (endsWith(measure, 'bytes') AND abs(after - before) < 1e4), 'minor',
        measure = 'commits', if(after < before, 'worse', 'more work'),
        after < before, if(did_less, 'less work', 'better'),
        -- Traffic has only moved between subjects, or the quick attempts have gone.
        if(per_second, whole_change < 0.5 * (after - before), subject = '(all)' AND whole_ratio < 1.1), 'shifted',
        'worse') AS verdict,
    row_number() OVER (PARTITION BY measure ORDER BY subject != '(all)', abs(impact) DESC, subject) - 1 AS place,
    became, shape,
    multiIf(subject = '(all)', '', {dimension:String} != 'transaction', {dimension:String}, subject = shape, 'shape', 'name') AS filter
FROM tested
ORDER BY indexOf(['load', 'latency', 'p99', 'read bytes', 'written bytes', 'errors', 'commits', 'p50'], measure),
    subject = '(all)', if(measure = 'commits', -impact, impact) DESC, subject;

-- `changes_by` for shapes.
CREATE OR REPLACE VIEW shape_changes AS
SELECT * FROM changes_by({{> ../parts/filtered_args}}, at = {at:UInt32}, dimension = 'shape');

-- Conflicts a second on each range, on each pattern that has several, and in all. The whole is all commits
-- and conflicts.
CREATE OR REPLACE VIEW conflict_changes AS
WITH {{> ../parts/release_sides}}, {{> ../parts/filters}}, {{> ../parts/key_text}}, {{> ../parts/significance}},
    -- Each shape's commits before and after, all commits tried, and what one sample stands for on each side.
    assumeNotNull((
        WITH sampled * greatest(weight, 1) AS attempts
        SELECT (sumMapIf(map(shape, attempts), committed AND NOT late), sumMapIf(map(shape, attempts), committed AND late),
            sumIf(attempts, committed OR error_code = 1020),
            ifNotFinite(sumIf(attempts, NOT late) / sumIf(sampled, NOT late), 1),
            ifNotFinite(sumIf(attempts, late) / sumIf(sampled, late), 1))
        FROM (
            SELECT false AS late, * FROM shape_buckets(cluster = {cluster:String}, since = {since:UInt32}, until = before_end, resolution = 0)
            UNION ALL
            SELECT true, * FROM shape_buckets(cluster = {cluster:String}, since = after_start, until = {until:UInt32}, resolution = 0))
        WHERE chosen('datacenter', named(datacenter)) AND chosen('tenant', named(tenant)))) AS traffic,
    sums AS (
        SELECT level, if(level = 'all', '', of_label.pattern) AS pattern,
            if(level = 'range', (tenant, key, end_key, text, of_label.directory, of_label.directory_length), ('', '', '', '', '', 0)) AS range,
            uniq(tenant, key, end_key) AS ranges, argMax(loser_shape, (NOT late, weighted)) AS loser,
            sumIf(sampled, NOT late) AS sampled_before, sumIf(sampled, late) AS sampled_after,
            if(sumIf(unrated, NOT late) > 0.05 * sampled_before, NULL, sumIf(weighted, NOT late)) AS before_sum,
            if(sumIf(unrated, late) > 0.05 * sampled_after, NULL, sumIf(weighted, late)) AS after_sum
        FROM (
            SELECT *, arrayJoin(['range', 'pattern', 'all']) AS level FROM (
                SELECT false AS late, * FROM range_conflicts(cluster = {cluster:String}, since = {since:UInt32}, until = before_end,
                    filters = {filters:Map(String, Array(String))})
                UNION ALL SELECT true, * FROM range_conflicts(cluster = {cluster:String}, since = after_start, until = {until:UInt32},
                    filters = {filters:Map(String, Array(String))}))) AS per_range
        GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = per_range.label
        GROUP BY level, pattern, range
        HAVING level = 'all' OR sampled_before + sampled_after > 1),
    rates AS (
        SELECT *, before_sum / before_seconds AS before, after_sum / after_seconds AS after,
            traffic.3 / (before_seconds + after_seconds) AS tried,
            standard_errors(sampled_before, sampled_after, before_seconds / traffic.4, after_seconds / traffic.5) AS sigmas,
            (traffic.2)[loser] / after_seconds < 0.8 * (traffic.1)[loser] / before_seconds AS did_less,
            before_seconds + after_seconds IS NULL AS uncovered
        FROM sums)
SELECT 'conflicts' AS measure,
    multiIf(level = 'all', '(all)', level = 'pattern', pattern, range_text(range.1, range.4, range.2, range.3, range.5, range.6)) AS subject,
    before, after, impact, sigmas, sampled_before, sampled_after,
    multiIf(uncovered, 'not covered', before IS NULL OR after IS NULL, 'rate unknown',
        greatest(sampled_before, sampled_after) < 20, 'too few samples',
        NOT ratio >= 1.5, 'same', NOT is_significant(sigmas, ratio), 'unclear', abs(impact) < 0.02, 'minor',
        after < before, if(did_less AND level != 'all', 'less work', 'better'),
        -- The same conflicts now fall on a renamed key, or on another key of the pattern.
        (level != 'all' AND most_gone >= 0.5 * after) OR (level = 'range' AND pattern_change < 0.5 * (after - before)), 'shifted',
        'worse') AS verdict,
    escaped(left(range.2, 256)) AS escaped_key, level
FROM (
    SELECT *, (after - before) / greatest(tried, before, after) AS impact, greatest(before, after) / least(before, after) AS ratio,
        ifNull(maxIf(before, level = 'pattern' AND after <= 0.05 * before) OVER (), 0) AS most_gone,
        maxIf(after - before, level = 'pattern') OVER (PARTITION BY pattern) AS pattern_change
    FROM rates
    QUALIFY level = 'all' OR ((level = 'range' OR ranges > 1)
        AND (abs(impact) >= 0.02 OR row_number() OVER (PARTITION BY level ORDER BY abs(impact) DESC, pattern, range) <= {top:UInt32})))
ORDER BY level = 'all', impact DESC, subject;

-- The share of each key that is hot on either side. To be worse, its share must double, and not only
-- because other traffic fell or because it replaces a key that has gone.
CREATE OR REPLACE VIEW key_changes AS
WITH {{> ../parts/release_sides}}, {{> ../parts/key_text}}, {{> ../parts/is_hot}}, {{> ../parts/significance}},
    -- A kind's `whole` row carries its totals past the HAVING, which keeps the light keys from the window functions.
    shares AS (
        SELECT kind, tenant, key, end_key, max(accesses.label) AS label, max(accesses.text) AS text, grouping(key) AS whole,
            sumIf(samples * share_weight, NOT late) AS before_sum, sumIf(samples * share_weight, late) AS after_sum,
            sumIf(samples, weight = 0) AS unrated, sum(bytes * share_weight) / sum(samples * share_weight) AS bytes_each,
            sumIf(samples, NOT late) AS sampled_before, sumIf(samples, late) AS sampled_after,
            max(sampled_before) OVER same_kind AS all_before, max(sampled_after) OVER same_kind AS all_after,
            before_sum / greatest(max(before_sum) OVER same_kind, 1) AS before,
            after_sum / greatest(max(after_sum) OVER same_kind, 1) AS after
        FROM (
            SELECT false AS late, * FROM chosen_keys(cluster = {cluster:String}, since = {since:UInt32}, until = before_end,
                filters = {filters:Map(String, Array(String))})
            UNION ALL SELECT true, * FROM chosen_keys(cluster = {cluster:String}, since = after_start, until = {until:UInt32},
                filters = {filters:Map(String, Array(String))})) AS accesses
        GROUP BY GROUPING SETS ((kind, pooled, tenant, key, end_key), (kind))
        HAVING whole OR greatest(sampled_before, sampled_after) >= 30
        WINDOW same_kind AS (PARTITION BY kind)
        QUALIFY NOT whole AND NOT pooled),
    rates AS (
        SELECT *, if(unrated > 0, NULL, before_sum / before_seconds) AS rate_before,
            if(unrated > 0, NULL, after_sum / after_seconds) AS rate_after,
            maxIf(before, after <= 0.05 * before) OVER (PARTITION BY kind) AS most_gone,
            standard_errors(sampled_before, sampled_after, greatest(all_before, 1), greatest(all_after, 1)) AS sigmas,
            greatest(before, after) / least(before, after) AS ratio
        FROM shares
        QUALIFY is_hot(kind = 'write', before, sampled_before, rate_before, bytes_each)
            OR is_hot(kind = 'write', after, sampled_after, rate_after, bytes_each))
SELECT concat(toString(kind), ' share') AS measure,
    range_text(tenant, text, key, end_key, of_label.directory, of_label.directory_length) AS subject,
    before, after, after - before AS impact, sigmas, sampled_before, sampled_after,
    multiIf(least(all_before, all_after) < 100, 'too few samples', ratio < 2, 'same', NOT is_significant(sigmas, ratio), 'unclear',
        abs(impact) < 0.05, 'minor', after < before, 'better',
        most_gone >= 0.5 * after OR ifNull(rate_after < 1.5 * rate_before, false), 'shifted',
        ifNull(rate_after < 50, false), 'minor', 'worse') AS verdict,
    escaped(left(key, 256)) AS escaped_key
FROM rates AS hot
GLOBAL ANY LEFT JOIN label_names(cluster = {cluster:String}) AS of_label ON of_label.label = hot.label
ORDER BY impact DESC, subject, measure;

-- The window's notices, and one for each side that history does not fill.
CREATE OR REPLACE VIEW change_notices AS
WITH {{> ../parts/release_sides}}
SELECT * FROM (
    SELECT * FROM notices({{> ../parts/filtered_args}}) WHERE NOT startsWith(message, 'History covers')
    UNION ALL
    SELECT if(2 * held < asked, 'warning', 'note'),
        concat('History covers only ', toString(round(held)), ' of the ', toString(asked), ' seconds ', side,
        ' the release. Rates are taken over that part.')
    FROM system.one
    ARRAY JOIN ['before', 'after'] AS side, [ifNull(before_seconds, 0), ifNull(after_seconds, 0)] AS held,
        [before_end - window_start, window_end - after_start] AS asked
    WHERE held + 1 < 0.95 * asked)
ORDER BY indexOf(['error', 'warning', 'ok', 'note'], level), message;
