-- Findings, the costliest first within each severity. docs/investigating.md lists the rules.
--
-- A finding's `cost` is the clients' time that it took in each second of its episode, which is the unit of
-- Load. So that bytes count too, 10 MB stand for a second. `cost_share` compares that with the same sum
-- over all attempts. An episode of under a minute is spread over a minute, so that a blip ranks below a
-- lasting problem. `episodes` explains the tuples `place`, `actor` and `winner`.
--
-- The steps are not views of their own, because ClickHouse would analyse all the signals once more for each.
CREATE OR REPLACE VIEW findings AS
WITH {{> ../parts/covered_time}}, {{> ../parts/filters}}, {{> ../parts/key_text}},
    {{> ../parts/is_hot}}, {{> ../parts/phrases}}, {{> ../parts/error_name}},
    1e7 AS bytes_per_second,
    toUInt32(multiIf(window_seconds <= 7220, 10, window_seconds <= 259220, 300, 3600)) AS period,
    map('datacenter', wanted['datacenter'], 'tenant', wanted['tenant']) AS judged,
    (team -> arrayStringConcat(arraySort(arrayMap(server -> addresses[server], team)), ', ')) AS team_text,
    -- Attempts, cost, commits tried, reads, writes, and bytes read and written, in each period: of each transaction, and of
    -- all of them as ''.
    traffic AS (
        SELECT whose, groupArray(time) AS times, groupArray(sums) AS totals
        FROM (
            SELECT arrayJoin([transaction, '']) AS whose, time,
                sumForEach([attempts, duration + (read_bytes + write_bytes) / bytes_per_second, commits + conflicts,
                    reads, writes, read_bytes, write_bytes]) AS sums
            FROM attempt_totals({{> ../parts/window_args}}, filters = judged, step = period)
            GROUP BY whose, time)
        GROUP BY whose),
    -- Each episode beside those totals: `whole` of all attempts, and `own` of its commonest transaction.
    compared AS (
        SELECT episode.*, arrayResize(arrayReduce('sumForEach', arrayFilter(
                (sums, time) -> time + period > began AND time < ended, totals, times)), 7) AS whole,
            max(if(episode.whose = '', [], whole)) OVER (PARTITION BY number) AS own
        FROM (
            SELECT *, arrayJoin([actor.transaction, '']) AS whose FROM (
                SELECT *, row_number() OVER () AS number
                FROM episodes({{> ../parts/window_args}}, filters = judged, step = period))) AS episode
        GLOBAL ANY LEFT JOIN traffic ON traffic.whose = episode.whose
        QUALIFY episode.whose = ''),
    measured AS (
        SELECT * EXCEPT finding, if(episode.finding = 'Hot key' AND part >= 0.5 * weighted, 'Hot atomic counter', episode.finding) AS finding,
            lost + bytes / bytes_per_second AS price, price / greatest(whole[2], price) AS cost_share,
            greatest(seconds_between(covered, began, ended), 1) AS duration,
            price / greatest(duration, least(ifNull(seconds, 1), 60)) AS price_per_second,
            -- One stall of a client or a server, or one client's start, is no cause to act on.
            in_one_period AND ifNull(seconds, 0) >= 30 AS brief,
            if(unrated > 0, NULL, weighted / duration) AS rate,
            weighted / greatest(whole[1], weighted) AS of_attempts, weighted / greatest(own[1], weighted) AS of_own_attempts,
            weighted / greatest(whole[3], weighted) AS of_commits, weighted / greatest(own[3], weighted) AS of_own_commits,
            weighted / greatest(multiIf(detail = 'write', whole[5], episode.finding = 'Hot server', whole[4] + whole[5], whole[4]),
                weighted) AS of_accesses,
            bytes / greatest(whole[6], bytes, 1) AS of_bytes_read, bytes / greatest(whole[7], bytes, 1) AS of_bytes_written,
            price / greatest(own[2], price) AS of_own_cost,
            place_share >= 0.4 AS in_one_place, example.1 AS worst, covered AS spans
        FROM compared AS episode),
    -- The rules. A level is 0 for no finding, and then low, medium and high.
    graded AS (
        SELECT *, 1 + (cost_share >= 0.02) + (cost_share >= 0.2) AS by_cost, toUInt8(multiIf(
            finding = 'Contended range', multiIf(
                sampled < 20, 0,
                of_commits >= 0.1, 3,
                of_commits >= 0.05 OR of_commits * place_share >= 0.02, greatest(by_cost, 2),
                transactions > 1 OR of_own_commits < 0.2, 0, by_cost),
            finding = 'Large scans', multiIf(
                sampled < if(worst < 1e6, 5, 3) OR NOT (of_bytes_read >= 0.25 OR cost_share >= 0.05), 0,
                detail = 'batch', greatest(by_cost - 1, 1), greatest(by_cost, 1 + (of_bytes_read >= 0.5))),
            finding = 'Large transactions', greatest(by_cost, 2 + (worst >= 5e6)),
            finding = 'Large values', if(sampled < 20 OR of_bytes_written < 0.5, 0, greatest(by_cost - 1, 1)),
            finding = 'Long transactions', if(sampled < if(detail = '1007', 3, 5) OR of_own_attempts < 0.01, 0,
                greatest(by_cost, 2 + (worst >= 5e6))),
            finding = 'Many reads in series', if(sampled < 10 OR of_own_cost < 0.25, 0, by_cost),
            finding = 'Wide clears', if(sampled < 5, 0, by_cost),
            finding = 'Directory lookups', if(sampled < 20 OR of_attempts < 0.1 OR brief, 0, by_cost),
            finding = 'Record store opening', sampled >= 100 AND of_accesses >= 0.2,
            finding = 'Failing attempts', if(sampled < 10 OR of_attempts < 0.01, 0, 2 + (of_attempts >= 0.1)),
            finding = 'Idle in transaction', if(sampled < 8 OR of_own_cost < 0.3 OR brief, 0, by_cost),
            finding = 'Slow read versions', multiIf(
                sampled < 10 OR NOT (cost_share >= 0.3 OR of_own_cost * actor_share >= 0.5), 0,
                brief OR detail = 'batch', 1, by_cost),
            finding IN ('Slow reads', 'Slow commits'), multiIf(sampled < 20 OR cost_share < 0.3, 0, brief, 1, by_cost),
            finding = 'Hot server', if(sampled < 100, 0,
                arrayCount(least -> ifNull(rate * (1 + bytes / weighted / 1000), 200) >= least, [200, 2000, 10000])),
            -- Hot spots. Directory lookups and opening stores have their own findings, and the metadata version is
            -- not read from storage.
            place.pattern IN ('(directory metadata)', '(system)'), 0,
            place.pattern IN ('store header', 'index state') AND ifNull(rate, 0) < 500, 0,
            finding = 'Ever-increasing keys' AND ifNull(rate, 50) < 50, 0,
            is_hot(detail = 'write', of_accesses, all_sampled, rate, bytes / weighted),
                1 + ifNull(rate >= 500 OR bytes >= 1e6 * duration, 0) + ifNull(rate >= 5000 OR bytes >= 1e7 * duration, 0),
            0)) AS level,
            startsWith(finding, 'Hot') OR finding = 'Ever-increasing keys' AS is_hot_spot,
            finding IN ('Long transactions', 'Large scans', 'Large transactions', 'Many reads in series', 'Idle in transaction') AS takes_time
        FROM measured),
    -- One cause gives one finding. An explanation is the finding, detail, pattern and places of another episode.
    causes AS (
        SELECT *, groupArrayIf((finding, detail, place.pattern, places), finding IN ('Contended range', 'Large scans')) OVER () AS explanations
        FROM graded
        WHERE level > 0
        WINDOW same_transaction AS (PARTITION BY takes_time, actor.transaction)
        QUALIFY multiIf(
            finding = 'Hot server', true,
            -- Keys that are fought over are busy for that reason, and so is a range that is scanned at length.
            is_hot_spot, NOT arrayExists(other -> multiIf(
                other.2 IN ('queue', 'append'),
                    other.3 = place.pattern OR arrayExists(at -> at.end_key = place.end_key OR startsWith(place.key, trimRight(at.key, '\0')), other.4),
                other.1 = 'Contended range' OR finding = 'Hot range',
                    arrayExists(at -> at.tenant = place.tenant AND place.key >= at.key AND place.key < at.end_key, other.4),
                false), explanations),
            -- Being long is the cause only if nothing else explains half of the time.
            takes_time AND max(finding = 'Long transactions') OVER same_transaction,
                row_number() OVER (same_transaction ORDER BY price / (1 + (finding = 'Long transactions')) DESC) = 1,
            true)),
    -- The busiest hot spot of a pattern stands for the others, and so does one server for the rest of its team.
    distinct_causes AS (
        SELECT *, uniqExact(place.tenant, place.key) OVER same_pattern AS keys_alike,
            groupArrayIf(toUInt64OrZero(detail), finding = 'Hot server') OVER same_pattern AS servers_alike
        FROM causes
        WINDOW same_pattern AS (PARTITION BY finding, place.pattern)
        QUALIFY NOT is_hot_spot OR row_number() OVER (same_pattern ORDER BY level DESC, price_per_second DESC, place, detail) = 1)
SELECT ['low', 'medium', 'high'][level] AS severity, found.finding AS finding,
    multiIf(
        finding = 'Hot server', addresses[toUInt64OrZero(found.detail)],
        startsWith(finding, 'Hot') OR (finding IN ('Contended range', 'Large scans') AND in_one_place), place_text,
        is_hot_spot OR finding IN ('Contended range', 'Large scans', 'Large values', 'Slow reads'),
            concat(if(place.tenant = '' OR arrayExists(at -> at.tenant != place.tenant, places), '', concat(place.tenant, ': ')), place.pattern),
        finding = 'Record store opening', 'store header, index state',
        actor.transaction) AS subject,
    concat(multiIf(
        finding = 'Contended range', concat(percent(of_commits), ' of all commits fail on ',
            multiIf(place_share >= 0.9, 'it', in_one_place, concat('keys like it, ', percent(place_share), ' of them on this one'),
                'it, on many different ranges'),
            speed, '. The loser is ', actor.transaction, ', and the winner ',
            multiIf(found.winner.1 = 0, 'was not sampled', winner = actor.transaction, 'is another of the same', concat('is ', winner))),
        finding = 'Large scans', concat(percent(of_bytes_read), ' of all bytes read', speed, ', each of ', size_text(bytes / weighted),
            ' on average, by ', actor.transaction),
        finding = 'Large values', concat(percent(of_bytes_written), ' of all bytes written', speed, ', each of ', size_text(bytes / weighted),
            ' on average, by ', actor.transaction),
        finding = 'Record store opening', concat(percent(of_accesses), ' of all reads are of store headers and index states', speed),
        finding = 'Ever-increasing keys', concat(percent(of_accesses), ' of all writes', speed, ', each beyond the earlier ones'),
        finding = 'Hot server', concat('Its shards get ', percent(of_accesses), ' of all reads and writes', speed, ', and would get ',
            percent(part / weighted), ' under an even spread. The most are of ',
            if(place.key = '' OR place_share < 0.05, concat('many keys in ', place.pattern), concat(place_text, ' (', percent(place_share), ')')),
            ', and by ', actor.transaction,
            if(length(servers_alike) > 1, concat('. The same pattern is hot on ',
                team_text(arrayFilter(server -> server != toUInt64OrZero(found.detail), servers_alike))), '')),
        is_hot_spot, concat(percent(of_accesses), ' of all ', if(found.detail = 'write', 'writes', 'reads'), speed, ', of ',
            amount(bytes / weighted), ' bytes each',
            if(keys_alike > 1, concat('. It is the busiest of ', toString(keys_alike), ' hot spots in ', place.pattern), ''),
            if(servers = '', '', concat('. It is stored on ', servers,
                if(stay.from_time > toDateTime(found.began + period), concat(' since ', toString(stay.from_time)), '')))),
        finding IN ('Slow read versions', 'Slow reads', 'Slow commits', 'Directory lookups', 'Failing attempts'), concat(
            if(actor_share < 0.9 OR finding = 'Slow reads', concat(percent(of_attempts), ' of all attempts '),
                concat(percent(of_own_attempts), ' of its attempts ')),
            multiIf(finding = 'Directory lookups', 'read directory metadata',
                finding = 'Failing attempts', concat('fail with ', error_name(toUInt16OrZero(found.detail))),
                concat('wait ', time_text(lost / weighted), ' on average, and up to ', time_text(worst / 1e6), ', for ',
                    multiIf(finding = 'Slow reads', 'one read', finding = 'Slow commits', 'their commit', 'a read version'))),
            if(actor_share < 0.9, concat(', in ', toString(transactions), ' kinds of transaction'), '')),
        concat(percent(of_own_attempts), ' of its attempts ', multiIf(
            finding = 'Large transactions', concat('write 1 MB or more, up to ', size_text(worst)),
            finding = 'Many reads in series', concat('make 20 or more reads one after another, up to ', toString(worst)),
            finding = 'Wide clears', 'clear a range beyond the ids of one pattern',
            finding = 'Idle in transaction', concat('sit idle in the client for ', time_text(lost / weighted), ' on average, and up to ',
                time_text(worst / 1e6), ', which is ', percent(of_own_cost), ' of its time'),
            concat('take 2.5 s or more, up to ', time_text(worst / 1e6), ', of which ', percent(1 - part / lost), ' is spent idle in the client',
                if(found.detail = '', '', concat('. Most fail with ', error_name(toUInt16OrZero(found.detail))))))))) AS evidence,
    sampled, remedies.by_detail[if(mapContains(remedies.by_detail, advised), advised, '')] AS advice,
    toStringCutToZero(example.2) AS example_id, example.3 AS example_time, place.pattern AS pattern,
    if(unrated > 0, NULL, price_per_second) AS cost, cost_share,
    toDateTime(toUInt32(greatest(found.began, spans[1].1, toFloat64(window_start))), 'UTC') AS began,
    toDateTime(least(found.ended, toUInt32(window_end)), 'UTC') AS ended,
    -- Within a period and a tenth of an end of the covered time, the episode is taken to reach it.
    concat(['throughout', concat('since ', toString(began)), concat('until ', toString(ended)),
        concat('from ', toString(began), ' to ', toString(ended))][
        1 + (found.began > spans[1].1 + period + duration / 10) + 2 * (found.ended < spans[-1].2 - period - duration / 10)],
        if(recurs, ', and at other times', '')) AS during,
    actor.name AS name, actor.shape AS shape, named(place.tenant) AS tenant,
    multiIf(finding != 'Contended range', '', found.winner.1 = 0, '(not sampled)', of_name.tells, of_name.description, of_shape.description) AS winner,
    if(finding = 'Contended range', advised, '') AS contention,
    team_text(if(finding = 'Hot server', servers_alike, stay.servers)) AS servers
FROM (
    SELECT *, range_text(place.tenant, place.text, place.key, place.end_key, place.directory, place.directory_length) AS place_text,
        -- A hot key's servers are those in the last period of its episode.
        finding IN ('Hot key', 'Hot range', 'Hot atomic counter') AS has_servers,
        toDateTime(toUInt32(greatest(toFloat64(began), least(toFloat64(ended), spans[-1].2) - 5)), 'UTC') AS last_moment,
        if(rate IS NULL, '', concat(', about ', amount(assumeNotNull(rate)), ' a second')) AS speed,
        if(finding = 'Contended range' AND detail IN ('update', 'read') AND place_share < 0.1, 'spread', detail) AS advised,
        assumeNotNull((SELECT by_server FROM server_addresses(cluster = {cluster:String}, until = {until:UInt32}))) AS addresses,
        winner.1 AS winner_shape, winner.2 AS winner_name
    FROM distinct_causes
    WHERE refuse_unknown_filters AND refuse_debug_id_filter
        AND arrayExists(at -> chosen_prefix(at.prefix) AND chosen('pattern', at.pattern) AND startsWith(at.key, wanted['key'][1]), places)
        AND arrayExists(by -> chosen('shape', by.shape) AND chosen('name', by.name), actors)
        AND (finding = 'Hot server' OR chosen('operation', multiIf(
            finding IN ('Large scans', 'Hot range', 'Record store opening'), 'get_range', finding = 'Slow read versions', 'get_version',
            detail = 'write' OR finding IN ('Contended range', 'Large transactions', 'Large values', 'Wide clears', 'Slow commits'),
            'commit', 'get')))) AS found
GLOBAL ANY LEFT JOIN shape_names(cluster = {cluster:String}) AS of_shape ON of_shape.shape = found.winner_shape
GLOBAL ANY LEFT JOIN name_texts(cluster = {cluster:String}) AS of_name ON of_name.name = found.winner_name
GLOBAL ANY LEFT JOIN (SELECT *, 1 AS has_servers FROM shard_map({{> ../parts/window_args}})) AS stay
    ON stay.has_servers = found.has_servers AND stay.tenant = found.place.tenant AND found.place.key >= stay.begin_key
        AND found.place.key < stay.end_key AND found.place.end_key <= stay.end_key
    AND found.last_moment >= stay.from_time AND found.last_moment < stay.to_time
ANY LEFT JOIN finding_advice AS remedies ON remedies.finding = found.finding
-- Most Record Layer applications open their stores that way, so anything else is the greater news. A hot server
-- comes after the findings that may be its cause.
ORDER BY level DESC, finding = 'Record store opening', finding = 'Hot server', price_per_second DESC, finding, subject;
