-- The deploy gate's answer, with one row for each reason. `verdict` is the same in all rows: cannot judge,
-- fail or pass. `finding` is what the row says: not enough, worse, unclear, less work or nothing worse.
CREATE OR REPLACE VIEW release_verdict AS
WITH {{> ../parts/release_sides}}, {{> ../parts/phrases}},
    changes AS (
        SELECT measure, subject, before, after, impact, toString(verdict) AS outcome, sampled_before, sampled_after
        FROM changes_by({{> ../parts/filtered_args}}, at = {at:UInt32}, dimension = 'transaction')
        UNION ALL
        SELECT measure, subject, before, after, impact, verdict, sampled_before, sampled_after
        FROM conflict_changes({{> ../parts/filtered_args}}, at = {at:UInt32}, top = 0)
        UNION ALL
        SELECT measure, subject, before, after, impact, verdict, sampled_before, sampled_after
        FROM key_changes({{> ../parts/filtered_args}}, at = {at:UInt32})),
    sentences AS (
        SELECT *, arrayMap(value -> multiIf(
                measure IN ('latency', 'p50', 'p99'), time_text(value), endsWith(measure, 'share'), percent(value),
                endsWith(measure, 'bytes'), size_text(value), amount(value)), [ifNull(before, 0), ifNull(after, 0)]) AS values,
            concat(transform(measure, ['load', 'latency', 'p50', 'p99'], ['Load', 'mean duration', 'median duration', 'p99 duration'], measure),
                if(endsWith(measure, 'share') OR measure IN ('load', 'latency', 'p50', 'p99'), '', ' a second'),
                ' went from ', values[1], ' to ', values[2], ' in ', if(subject = '(all)', 'all', subject)) AS sentence
        FROM changes),
    gathered AS (
        SELECT arraySort(groupArrayIf((subject = '(all)', -abs(ifNull(impact, 0)), sentence), outcome = 'worse')).3 AS worse,
            groupArraySortedIf(3)((-abs(ifNull(impact, 0)), sentence),
                outcome = 'unclear' AND (after > before) = (measure != 'commits') AND abs(impact) >= 0.05).2 AS unclear,
            groupArraySortedIf(3)((-abs(ifNull(impact, 0)), sentence), outcome IN ('less work', 'gone') AND measure = 'load').2 AS less_work,
            [maxIf(sampled_before, measure = 'load'), maxIf(sampled_after, measure = 'load')] AS samples,
            countIf(subject = '(all)' AND outcome = 'rate unknown') > 0 AS rate_unknown,
            [ifNull(before_seconds, 0), ifNull(after_seconds, 0)] AS held, [before_end - window_start, window_end - after_start] AS asked
        FROM sentences),
    judged AS (
        SELECT *, arrayFilter(reason -> reason != '', arrayPushBack(arrayMap(
            (side, i) -> multiIf(
                2 * held[i] < asked[i], concat('history covers only ', toString(round(held[i])), ' of the ', toString(asked[i]),
                    ' seconds ', side, ' the release'),
                notEmpty(worse) OR samples[i] >= 30, '',
                samples[i] = 0, concat('nothing was sampled in the window ', side, ' the release'),
                concat('only ', toString(samples[i]), ' attempts were sampled ', side, ' the release, and it takes 30')),
            ['before', 'after'], [1, 2]), if(rate_unknown AND empty(worse), 'the sample rate of many attempts is unknown',
            ''))) AS obstacles
        FROM gathered)
SELECT multiIf(notEmpty(obstacles), 'cannot judge', notEmpty(worse), 'fail', 'pass') AS verdict, row.1 AS finding, row.2 AS reason
FROM judged
ARRAY JOIN arrayConcat(
    arrayMap(reason -> ('not enough', reason), obstacles),
    arrayMap(reason -> ('worse', reason), worse),
    if(empty(obstacles) AND empty(worse),
        [('nothing worse', concat(toString(samples[1]), ' sampled attempts before the release were compared with ', toString(samples[2]),
            ' after it'))], []),
    arrayMap(reason -> ('unclear', reason), unclear),
    arrayMap(reason -> ('less work', reason), less_work)) AS row;
