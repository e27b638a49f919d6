-- Fails the statement unless this server's newest checkpoint is the given one. It also fails once
-- `fdblens forget` has left a new marker, and until the marker's pause is over.
(SELECT throwIf(marker.1 > {marker:UInt32} OR marker.3 > now(), 'Erasing: is erasing part of this history, for fdblens forget')
    + throwIf(newest.1 < {sequence:UInt64}, 'ClickHouseBehind: lacks the last summary that was written to it')
    + throwIf(newest.1 >= {sequence:UInt64} AND JSONExtractString(newest.2, 'id') != {checkpoint:String},
        'Contended: has a summary from another writer')
FROM (SELECT max(document) AS newest, max(slowest) AS marker FROM summaries WHERE cluster = {cluster:String} AND kind = 'checkpoint')) = 0
