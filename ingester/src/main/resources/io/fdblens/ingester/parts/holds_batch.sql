-- Fails the statement unless this server has the batch, and from the given writer.
(SELECT throwIf(count() = 0, 'ClickHouseBehind: lacks the last batch that was written to it')
    + throwIf(countIf(JSONExtractString(manifest, 'writer') != {writer:String}) > 0, 'Contended: has this batch from another writer')
FROM attempts WHERE cluster = {cluster:String} AND batch = {batch:UInt64} AND shape = 0) = 0
