-- Do the tables still hold what was written to them? Each day's checkpoint row counts the attempts and
-- events that were ingested on it. There is a row for each count that disagrees, among the batches
-- that can have rows after `since` and of which none has expired.
CREATE OR REPLACE VIEW storage_faults AS
WITH checkpoints AS (SELECT * FROM summaries WHERE cluster = {cluster:String} AND kind = 'checkpoint'),
    toDateTime(greatest({since:Int64} - 172800, 0)) AS earliest,
    assumeNotNull((SELECT max(batch) FROM checkpoints WHERE details_expire <= now() OR bucket < earliest)) AS unchecked,
    assumeNotNull((SELECT max(batch) FROM (
        SELECT batch FROM attempts WHERE cluster = {cluster:String} ORDER BY batch DESC LIMIT 1))) AS newest_committed,
    -- Naming `newest_committed` makes this the later read, so that a running ingester cannot seem to be ahead.
    assumeNotNull((SELECT (max(batch), sumIf(sampled, batch > unchecked), newest_committed > max(batch) + 1) FROM checkpoints)) AS counted
SELECT * FROM (
    -- Each batch has one more row, for its manifest.
    SELECT 'attempts' AS table, toInt64(counted.2) AS written, greatest(count() - (counted.1 - unchecked), 0) AS found
    FROM attempts WHERE cluster = {cluster:String} AND batch > unchecked AND batch <= counted.1
    UNION ALL
    SELECT 'summaries', toInt64(count()), 0
    FROM attempts WHERE counted.3 AND cluster = {cluster:String} AND batch > counted.1 AND shape != 0
    UNION ALL
    SELECT 'summaries', toInt64(sumIf(sampled + events, kind = 'checkpoint')), toInt64(sumIf(sampled, kind != 'checkpoint'))
    FROM summaries
    WHERE cluster = {cluster:String} AND month >= toYYYYMM(earliest)
        AND (kind = 'checkpoint' OR (kind IN ('attempt', 'operation') AND step = 3600))
    GROUP BY month
    HAVING countIf(kind = 'checkpoint' AND details_expire <= now()) = 0)
WHERE written != found;
