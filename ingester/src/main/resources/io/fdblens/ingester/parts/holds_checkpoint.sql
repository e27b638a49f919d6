-- Fails the statement unless this server's newest checkpoint is the given one.
(SELECT throwIf(newest.1 < {sequence:UInt64}, 'ClickHouseBehind: lacks the last summary that was written to it')
    + throwIf(newest.1 >= {sequence:UInt64} AND JSONExtractString(newest.2, 'id') != {checkpoint:String},
        'Contended: has a summary from another writer')
FROM (SELECT max(document) AS newest FROM summaries WHERE cluster = {cluster:String} AND kind = 'checkpoint')) = 0
