-- Can the numbers be trusted, and if there are none, why?

-- The clusters that have history, or an ingester that reported in the last day.
CREATE OR REPLACE VIEW clusters AS
SELECT DISTINCT cluster FROM (
    SELECT cluster FROM summaries WHERE kind = 'checkpoint'
    UNION ALL SELECT cluster FROM heartbeats WHERE event_time > now() - INTERVAL 1 DAY)
ORDER BY cluster;

-- The losses of history that overlap the window.
CREATE OR REPLACE VIEW gaps AS
SELECT from_time, to_time, reason, estimated_records, counted, detail,
    concat('History lost (', reason, '): ', multiIf(
        estimated_records = 0, 'an unknown number of records',
        concat(if(counted, '', 'about '), toString(estimated_records), if(estimated_records = 1, ' record', ' records')))) AS text
FROM history_gaps
WHERE cluster = {cluster:String} AND to_time >= toDateTime({since:UInt32}) AND from_time <= toDateTime({until:UInt32})
ORDER BY from_time;

-- The settings in force at the window's start, and each change in it.
CREATE OR REPLACE VIEW settings_series AS
SELECT greatest(toDateTime(event_time, 'UTC'), toDateTime({since:UInt32}, 'UTC')) AS time,
    argMax(tuple(change.sample_rate), (event_time, batch)).1 AS sample_rate,
    argMax(tuple(change.size_limit), (event_time, batch)).1 AS size_limit
FROM profiling_settings AS change
WHERE cluster = {cluster:String} AND event_time <= toDateTime({until:UInt32})
GROUP BY time
ORDER BY time;

-- The ingester's lag and the buffer's size over time.
CREATE OR REPLACE VIEW pipeline_series AS
WITH {{> ../parts/window}}
SELECT step_of(toDateTime(event_time), chart_step) AS time, max(lag_seconds) AS lag, min(headroom_seconds) AS headroom,
    max(beat.buffer_bytes) AS buffer_bytes, nullIf(max(beat.size_limit), -1) AS size_limit
FROM heartbeats AS beat
WHERE cluster = {cluster:String} AND state IN ('RUNNING', 'FAILING')
    AND event_time >= toDateTime(window_start) AND event_time < toDateTime(window_end)
GROUP BY time
ORDER BY time;

-- Each ingester of the day before `at`, as it last reported.
CREATE OR REPLACE VIEW ingesters AS
SELECT cluster, instance, event_time AS heard_at, greatest({at:UInt32} - toUInt32(event_time), 0) AS silence,
    state, reason, message, live, lag_seconds AS lag, headroom_seconds AS headroom, records, undecodable
FROM heartbeats
WHERE event_time > toDateTime({at:UInt32}) - INTERVAL 1 DAY AND event_time < toDateTime({at:UInt32} + 1)
ORDER BY event_time DESC
LIMIT 1 BY cluster, instance;

-- This server's tables, which hold all of its clusters.
CREATE OR REPLACE VIEW table_sizes AS
SELECT name AS table, total_rows AS rows, total_bytes AS bytes, active_parts AS parts
FROM system.tables
WHERE database = currentDatabase() AND engine LIKE '%MergeTree'
ORDER BY bytes DESC, table;

-- What a reader of the window must know first. There is always a row: `level` is error, warning, ok or note.
CREATE OR REPLACE VIEW notices AS
WITH {{> ../parts/covered_time}}, {{> ../parts/filters}},
    -- The filters that totals can take.
    map('prefix', wanted['prefix'], 'pattern', wanted['pattern'], 'operation', wanted['operation'], 'datacenter', wanted['datacenter'],
        'shape', wanted['shape'], 'name', wanted['name'], 'tenant', wanted['tenant']) AS wide_filters,
    least({until:UInt32}, toUInt32(now())) AS last_moment,
    (at -> concat(toString(toDateTime(at, 'UTC')), ' UTC')) AS clock,
    -- One row of all that the notices depend on. As columns, the subqueries are analysed once however often they are named.
    facts AS (SELECT
        assumeNotNull((SELECT argMax((toUInt32(event_time), state, message, live, lag_seconds), event_time) FROM (
            SELECT * FROM heartbeats WHERE cluster = {cluster:String} AND state != 'STANDBY'
            ORDER BY event_time DESC LIMIT 1)))
            ::Tuple(time UInt32, state String, message String, live Bool, lag Float64) AS beat,
        assumeNotNull((SELECT (count(), toUInt32(min(event_time)), toUInt32(max(event_time))) FROM heartbeats
            WHERE cluster = {cluster:String} AND reason = 'Throttled'
                AND event_time BETWEEN toDateTime({since:UInt32}) AND toDateTime({until:Int64} + 30)))
            ::Tuple(beats UInt64, first UInt32, last UInt32) AS throttled,
        assumeNotNull((SELECT (first_second, last_second) FROM history_span(cluster = {cluster:String})))
            ::Tuple(first UInt32, last UInt32) AS history,
        assumeNotNull((SELECT (sum(sampled), sumIf(sampled, weight = 0), sumIf(sampled, error_code = 1020))
            FROM operation_buckets({{> ../parts/window_args}}, resolution = 0)))
            ::Tuple(operations UInt64, unrated UInt64, conflicts UInt64) AS stored,
        assumeNotNull((SELECT sum(sampled) FROM conflict_buckets({{> ../parts/window_args}}, resolution = 0))) AS blamed,
        assumeNotNull((SELECT sum(samples) FROM chosen_operations({{> ../parts/window_args}},
            filters = wide_filters, resolution = 0))) AS passing,
        assumeNotNull((SELECT sum(samples) FROM chosen_attempts({{> ../parts/window_args}},
            filters = wide_filters, resolution = 0))) AS attempts,
        ifNull(seconds, 0) AS held,
        assumeNotNull((SELECT (count(), countIf(sample_rate = 0), ifNull(minIf(sample_rate, sample_rate > 0), 0))
            FROM settings_series({{> ../parts/window_args}})))
            ::Tuple(settings UInt64, off UInt64, least_rate Float64) AS switches,
        assumeNotNull((SELECT arraySort(groupArray((reason, losses, records))) FROM (
            SELECT toString(reason) AS reason, count() AS losses, sum(estimated_records) AS records
            FROM gaps({{> ../parts/window_args}}) GROUP BY reason))) AS lost,
        assumeNotNull((SELECT arraySort(groupArray((table, written, found)))
            FROM storage_faults(cluster = {cluster:String}, since = {since:UInt32}))) AS damage,
        assumeNotNull((SELECT arraySort(groupArray((1, level, message))) FROM naming_notices({{> ../parts/window_args}}))) AS naming,
        assumeNotNull((SELECT (ifNull(attempt_share, -1), ifNull(share_error, 0), counted_attempts, ifNull(cluster_attempt_rate, 0))
            FROM profiled_share({{> ../parts/window_args}})))
            ::Tuple(share Float64, error Float64, attempts Float64, cluster_rate Float64) AS seen),
    stored.conflicts - blamed AS unblamed,
    concat('History covers ', toString(round(held)), ' of the ', toString(window_seconds),
        ' seconds in this window. Rates and Load are taken over that part.') AS shortfall,
    stored.unrated > 0 AND switches.off = switches.settings AS own_rates,
    -- The share says something only if a hundred samples could be expected.
    seen.share >= 0 AND seen.attempts * switches.least_rate >= 100 AS share_known,
    share_known AND seen.share + 3 * seen.error < 0.8 AS clients_missing,
    concat('about ', toString(round(100 * seen.share)), '% of the ', toString(round(seen.cluster_rate)),
        ' attempts a second that the cluster counts.') AS seen_text,
    arrayFilter(notice -> notice.1, arrayConcat(arrayFilter(named -> named.2 != 'note', naming), [
        (beat.time = 0 AND history.last = 0, 'error', 'No ingester has reported under this cluster name.'),
        (beat.live AND toUInt32(now()) > beat.time + 60 AND {until:UInt32} >= least(beat.time, history.last), 'error',
            concat('The ingester is down. It last reported at ', clock(beat.time), '.')),
        (beat.state = 'FAILING' AND last_moment + 60 > beat.time, 'error', concat('The ingester is failing: ', beat.message)),
        (beat.live AND beat.lag > 60 AND last_moment + beat.lag > beat.time, 'warning',
            concat('The ingester is ', formatReadableTimeDelta(beat.lag), ' behind, so the newest rows are missing.')),
        (switches.off > 0 AND own_rates, 'warning', concat('The cluster''s rate was not set, but clients with the knob csi_sampling_probability ',
            'wrote records. Set a rate to get estimates.')),
        (switches.off > 0 AND NOT own_rates, if(switches.off = switches.settings, 'error', 'warning'),
            concat('Profiling was off in ', if(switches.off = switches.settings, 'all', 'part'), ' of this window.')),
        (stored.operations = 0 AND history.last > 0, 'warning',
            concat('Nothing was sampled in this window. History runs from ', clock(history.first), ' to ', clock(history.last), '.')),
        (stored.operations = 0 AND history.last = 0 AND beat.time > 0, 'warning',
            'Nothing has been sampled yet. Clients write their samples every 10 s, and fdbcli is not profiled.'),
        (stored.operations > 0 AND 2 * held < window_seconds AND held + 30 < window_seconds, 'warning', shortfall),
        (stored.operations > 0 AND passing = 0, 'warning', 'No sampled operation passes the filters.'),
        (clients_missing, 'warning', concat('Profiling sees only ', seen_text, ' Estimates leave out the rest: look for clients that ',
            'set disable_client_statistics_logging, end within 10 s, or lack access to system keys.')),
        (stored.unrated > 0, 'warning', concat('The sample rate of ', toString(stored.unrated), ' of ', toString(stored.operations),
            ' sampled operations is unknown. Estimates, rates and Load leave them out.'))],
        arrayMap(fault -> (1, 'error', concat('The table ', fault.1, ' disagrees with the checkpoint: it counts ', toString(fault.3),
            ' where ', toString(fault.2), ' were written. Part of it was deleted or restored, so numbers may be wrong.')), damage),
        arrayMap(loss -> (1, 'warning', concat('History has ', toString(loss.2), if(loss.2 = 1, ' gap', ' gaps'),
            ' in this window (', loss.1, ')', if(loss.3 = 0, '', concat(', of about ', toString(loss.3),
            if(loss.3 = 1, ' record', ' records'))),
            if(loss.1 IN ('trimmed', 'replaced', 'restored', 'forgotten'), '. Counts leave that time out, and so do rates.',
                '. Counts and rates are too low there.'))), lost))) AS raised
SELECT notice.2 AS level, notice.3 AS message
FROM (SELECT arrayJoin(arrayConcat(raised, [
    (empty(raised), 'ok', concat(toString(passing), if(passing = stored.operations, '', concat(' of the ', toString(stored.operations))),
        if(passing = stored.operations, ' operations were sampled in this window', ' operations sampled in this window pass the filters'),
        ', and no loss is recorded.')),
    (stored.operations > 0 AND held + 1 < 0.95 * window_seconds AND NOT has(raised.3, shortfall), 'note', shortfall),
    (share_known AND NOT clients_missing, 'note', concat('Profiling sees ', seen_text)),
    (throttled.beats > 0, 'note', concat('The cluster was overloaded and starved batch priority between ', clock(throttled.first),
        ' and ', clock(throttled.last), '. The ingester went on at default priority.')),
    (attempts BETWEEN 1 AND 199, 'note', concat('Only ', toString(attempts), if(attempts = 1, ' attempt was', ' attempts were'),
        ' sampled, which is too few to judge: a problem may have no finding. Widen the window, or raise the sample rate.')),
    (unblamed > 0, 'note', concat('The newest ', toString(unblamed), ' sampled conflicts are counted, but not yet ',
        'ranked by range: each waits 30 to 50 s for its winner to arrive.'))], arrayFilter(named -> named.2 = 'note', naming))) AS notice FROM facts)
WHERE notice.1 AND refuse_unknown_filters;
