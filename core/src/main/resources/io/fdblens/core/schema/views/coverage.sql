-- Which time does history cover? Every rate, Load, chart and comparison divides by the seconds that
-- `coverage` gives, so nearly every query pays for these views. Times are Unix seconds.

-- The checkpoints, the gaps in which all records are missing, and the changes of the settings.
-- A checkpoint has the first and the last flush that were read, and a gap has its two ends. A change of
-- the settings has its time in `first`, and in `last` its sample rate, or 0 if that is unknown.
CREATE OR REPLACE VIEW history_marks AS
SELECT cluster, toString(kind) AS mark, document.1 AS batch, JSONExtractBool(document.2, 'manifest', 'start', 'untrimmed') AS untrimmed,
    multiIf(kind = 'checkpoint', JSONExtractFloat(document.2, 'manifest', 'start', 'time'),
        kind = 'gap', JSONExtractFloat(document.2, 'from_time'), JSONExtractFloat(document.2, 'time')) AS first,
    multiIf(kind = 'checkpoint', JSONExtractFloat(document.2, 'manifest', 'progress', 'through_time'),
        kind = 'gap', JSONExtractFloat(document.2, 'to_time'), JSONExtractFloat(document.2, 'period', 'sample_rate')) AS last
FROM summaries
WHERE kind <= 'settings' AND NOT JSONExtractBool(document.2, 'counted');

-- Where does a cluster's history begin and end? One row. Its samples lie from `first_second` to `last_second`,
-- which are 0 if it has none. Every flush from `first_flush` to `read_through` is stored or in a gap, and
-- `untrimmed` says that there was no earlier one. `lost` holds the gaps, and `switches` says for each
-- change of the settings whether the rate was then known and not 0.
CREATE OR REPLACE VIEW history_span AS
SELECT toUInt32(first_sample) AS first_second,
    -- Rows that a client's wrong clock has put beyond the cluster's own time do not count.
    toUInt32(if(last_sample <= read_through + 40, last_sample, ceil(read_through, -1))) AS last_second,
    first_flush, read_through, lost, switches, from_first_flush AS untrimmed
FROM (
    SELECT minIf(first, mark = 'sample') AS first_sample, maxIf(last, mark = 'sample') AS last_sample,
        argMaxIf(first, batch, mark = 'checkpoint') AS first_flush,
        argMaxIf(untrimmed, batch, mark = 'checkpoint') AS from_first_flush,
        greatest(argMaxIf(last, batch, mark = 'checkpoint'), maxIf(last, mark = 'heartbeat')) AS read_through,
        arraySort(groupArrayIf((first, last), mark = 'gap')) AS lost,
        arraySort(groupArrayIf((first, batch, last > 0), mark = 'settings')) AS switches
    FROM (
        SELECT mark, batch, untrimmed, first, last FROM history_marks WHERE cluster = {cluster:String}
        UNION ALL
        -- An idle ingester stores nothing, so its heartbeats say how far it has read.
        SELECT 'heartbeat', 0, 0, 0, toFloat64(event_time) - lag_seconds FROM heartbeats
        WHERE cluster = {cluster:String} AND live AND state != 'STANDBY' AND through_version > 0
        ORDER BY event_time DESC LIMIT 1
        UNION ALL
        SELECT 'sample', 0, 0, toFloat64(bucket), 0 FROM summaries
        WHERE cluster = {cluster:String} AND kind = 'attempt' AND step = 10 ORDER BY bucket LIMIT 1
        UNION ALL
        SELECT 'sample', 0, 0, toFloat64(bucket), toFloat64(bucket) + 10 FROM summaries
        WHERE cluster = {cluster:String} AND kind = 'operation' AND step = 10 ORDER BY bucket DESC LIMIT 1));
-- One row. `spans` are the covered parts of the window, which is moved outwards to multiples of 10 s.
--
-- History is a series of stretches between gaps, less the time when profiling was off. Each client
-- flushes every 10 s at its own moment, so near a stretch's edge only some clients' attempts are there,
-- and traffic seems to fade in or out. The edge is put where steady traffic would have had to begin
-- or end to give the same count. That is found by extending the line through the median and the 90th
-- percentile of the attempts' starts, counted from the edge inwards.
CREATE OR REPLACE VIEW coverage AS
WITH assumeNotNull((
    SELECT (
        -- All beginnings, and then all ends. Each has its direction; an outer bound, beyond which there
        -- are no samples; an inner bound, within which none is missing; how far in to look at samples;
        -- and whether a gap follows its stretch.
        arrayConcat(
            arrayMap((own, other, i) -> (1, own.1, own.2, least(greatest(own.1 + 30, own.2 + 10), other.1), i < length(ends)),
                beginnings, ends, arrayEnumerate(ends)),
            arrayMap((own, other, i) -> (-1, own.1, own.2, greatest(least(own.1 - 30, own.2 - 10), other.1), i < length(ends)),
                ends, beginnings, arrayEnumerate(ends))),
        -- The spans in which profiling was on. If no rate was ever known, all of history serves.
        if(empty(flips), [(0., 5e9)], arrayFilter((span, flip) -> flip.3, arrayMap(
            (flip, next) -> (flip.1, if(next.1 = 0, 5e9, next.1)), flips, arrayShiftLeft(flips, 1)), flips)))
    FROM (
        SELECT arrayPushFront(arrayMap(at -> (at - 11, at), arraySort(lost.2)), (toFloat64(first_second),
                -- Some clients' records come up to three minutes late.
                multiIf(untrimmed, first_second, first_flush - first_second BETWEEN 0 AND 190, first_flush + 1, first_second + 20.))) AS beginnings,
            arrayPushBack(arrayMap(at -> (at + 10, at), lost.1),
                -- Three flush intervals with no sample mean that the cluster is idle, and idle time is covered.
                if(last_second > 0 AND read_through >= last_second + 30, (read_through - 10, read_through - 10),
                    (toFloat64(last_second), least(last_second, read_through - 11)))) AS ends,
            arrayFilter((switch, before) -> switch.3 != before.3, switches, arrayShiftRight(switches, 1)) AS flips
        FROM history_span(cluster = {cluster:String})))) AS history
SELECT arrayFilter(span -> span.1 < span.2, arrayFlatten(arrayMap(
    (first, last) -> arrayMap(span -> (
        greatest(first, span.1, floor({since:Float64}, -1)), least(last, span.2, ceil({until:Float64}, -1))), profiled),
    arraySlice(placed, 1, stretches), arraySlice(placed, stretches + 1)))) AS spans
FROM (
    SELECT history.2 AS profiled, intDiv(length(history.1), 2) AS stretches, arrayMap(
        (edge, i) -> multiIf(
            samples[i] >= 20, fits[i],
            -- A few samples before a gap may be all that a trim left of a flush.
            samples[i] > 0 AND edge.5, edge.3,
            (edge.2 + edge.3) / 2),
        history.1, arrayMap(edge -> indexOf(edges, edge), history.1)) AS placed
    FROM (
        SELECT groupArray(edge) AS edges, groupArray(sampled) AS samples,
            -- No further out than the samples reach, but for stragglers, and no further in than the inner bound.
            groupArray(edge.1 * greatest(edge.1 * edge.2, (1.25 * tenths[1] - 0.25 * tenths[2]) / 10,
                least((2.25 * tenths[3] - 1.25 * tenths[4]) / 10, edge.1 * edge.3))) AS fits
        FROM (
            SELECT edge, sum(starts) AS sampled, quantilesExactWeighted(0.01, 0.05, 0.5, 0.9)(
                edge.1 * (10 * toInt64(bucket) + tenth + 0.5), starts * toUInt64(if(sample_rate > 0, 16 / sample_rate, 16))) AS tenths
            FROM summaries
            ARRAY JOIN arrayFilter(edge -> abs(toUInt32(bucket) - edge.2) < 220, history.1) AS edge
            ARRAY JOIN histogram.1 AS tenth, histogram.2 AS starts
            WHERE cluster = {cluster:String} AND kind = 'start' AND step = 0
                AND bucket BETWEEN toDateTime(greatest({since:Int64} - 220, 0)) AND toDateTime({until:Int64} + 220)
                AND has(arrayFlatten(arrayMap(
                    edge -> timeSlots(toDateTime(least(edge.2, edge.4), 'UTC'), toUInt32(210), toUInt32(10)), history.1)), bucket)
                AND (toUInt32(bucket) + tenth / 10 - edge.2) / (edge.4 - edge.2) BETWEEN 0 AND 1
            GROUP BY edge)));
