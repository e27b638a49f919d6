-- One view for each alert, over all clusters, as of `at`. Rows of data come late by a client's
-- flush interval or more, so the windows end a minute earlier.

-- A cluster appears with its first heartbeat, so a new ingester cannot be silent. One that has
-- been silent for a day is taken to be retired.
CREATE OR REPLACE VIEW heartbeat_silence AS
SELECT cluster, min(heard.silence) AS silence FROM ingesters(at = {at:UInt32}) AS heard
WHERE live AND state != 'STANDBY'
GROUP BY cluster;

-- How far back in the buffer the ingester is: at 1, unread records are being trimmed.
CREATE OR REPLACE VIEW buffer_lag AS
SELECT cluster, argMax(lag / greatest(lag + headroom, 1), heard_at) AS lag_share FROM ingesters(at = {at:UInt32})
WHERE live AND state != 'STANDBY' AND silence < 120 AND headroom IS NOT NULL
GROUP BY cluster;

-- Losses count from when they were found, which may be long after they happened.
CREATE OR REPLACE VIEW recent_losses AS
SELECT cluster, reason, count() AS losses FROM history_gaps
WHERE recorded_at > toDateTime({at:UInt32} - 900) AND recorded_at <= toDateTime({at:UInt32}) AND reason != 'forgotten'
GROUP BY cluster, reason;

-- The share of each cluster's commits that conflicted in five minutes, if 100 were sampled.
CREATE OR REPLACE VIEW recent_conflict_share AS
WITH sampled * share_weight AS weighted
SELECT cluster, sumIf(weighted, error_code = 1020) / sum(weighted) AS conflict_share FROM shape_summary
WHERE step = 10 AND bucket >= toDateTime({at:UInt32} - 360) AND bucket < toDateTime({at:UInt32} - 60)
    AND (committed OR error_code = 1020)
GROUP BY cluster
HAVING sum(sampled) >= 100;

-- Keys that are hot in the last five minutes, with at least twice their share of the day that ended
-- half an hour ago. A cluster with no such day has no new keys. A kind's `whole` row holds its totals,
-- so that the light keys can be dropped before the window functions.
CREATE OR REPLACE VIEW new_hot_keys AS
WITH {{> ../parts/key_text}}, {{> ../parts/is_hot}},
    if(sample_rate > 0, 1 / sample_rate, 0) AS weight, greatest(weight, 1) AS share_weight
SELECT hot.cluster AS cluster, toString(kind) AS kind,
    range_text(tenant, text, key, end_key, of_label.directory, of_label.directory_length) AS key_text, count_share
FROM (
    SELECT cluster, kind, tenant, key, end_key, maxIf(accesses.label, late) AS label, max(accesses.text) AS text,
        sumIf(samples, late) AS sampled, sumIf(samples, late AND weight = 0) AS unrated, sumIf(samples * weight, late) AS estimated,
        sumIf(bytes, late) / sampled AS bytes_each,
        sumIf(samples * share_weight, late) / max(sumIf(samples * share_weight, late)) OVER peers AS count_share,
        sumIf(samples * share_weight, NOT late) / max(sumIf(samples * share_weight, NOT late)) OVER peers AS usual_share,
        max(sumIf(samples, NOT late)) OVER peers AS earlier, grouping(key) AS whole
    FROM (
        SELECT true AS late, false AS pooled, cluster, kind, tenant, key, end_key, label, text, sample_rate, sampled AS samples,
            toUInt64(bytes) AS bytes
        FROM key_accesses
        WHERE start_time >= toDateTime({at:UInt32} - 360) AND start_time < toDateTime({at:UInt32} - 60)
            AND if(keys_summarised, 0, shape) > 0
        UNION ALL
        SELECT step = 10, pooled, cluster, kind, tenant, if(pooled, '', key), if(pooled, '', end_key), label, toString(text), sample_rate,
            sampled, bytes
        FROM key_summary
        WHERE (step = 10 AND bucket >= toDateTime({at:UInt32} - 360) AND bucket < toDateTime({at:UInt32} - 60))
            OR (step = 300 AND bucket >= toDateTime({at:UInt32} - 88200) AND bucket < toDateTime({at:UInt32} - 2100))) AS accesses
    GROUP BY GROUPING SETS ((cluster, kind, pooled, tenant, key, end_key), (cluster, kind))
    HAVING whole OR sampled >= 100
    WINDOW peers AS (PARTITION BY cluster, kind)
    QUALIFY NOT whole AND NOT pooled AND is_hot(kind = 'write', count_share, sampled, if(unrated > 0, NULL, estimated / 300), bytes_each)
        AND earlier >= 100 AND count_share >= 2 * usual_share) AS hot
GLOBAL ANY LEFT JOIN labels AS of_label ON of_label.cluster = hot.cluster AND of_label.label = hot.label;
