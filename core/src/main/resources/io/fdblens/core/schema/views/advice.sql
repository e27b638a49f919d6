-- The advice for each finding. It is chosen by the finding's detail, and '' holds the general one.
CREATE OR REPLACE VIEW finding_advice AS
SELECT row.1 AS finding, CAST(groupArray((row.2, row.3)) AS Map(String, String)) AS by_detail
FROM system.one
ARRAY JOIN [
    ('Contended range', '', 'Use an atomic operation or a snapshot read, split the key, or shorten the time between the read and the commit.'),
    ('Contended range', 'update', 'Many transactions read this and write it back. For a count or a sum use an atomic operation, and for a sequence number a versionstamp. Otherwise split it over several keys, or send its updates through one writer.'),
    ('Contended range', 'spread', 'No one key is to blame, so the transactions overlap for too long or read too much. Shorten the time between the first read and the commit, and use snapshot reads for what need not be current.'),
    ('Contended range', 'queue', 'Every worker takes the head of the queue, and only one can win. Read several items with a snapshot read, pick one at random and add a read conflict on that key alone; or give each worker its own part of the queue.'),
    ('Contended range', 'append', 'Every writer reads the last key to number the next one. Write the new key with a versionstamp instead, which needs no read.'),
    ('Contended range', 'read', 'The loser only reads this key, and the winner writes it or takes it as a lock. Use a snapshot read if a slightly old value will do. Otherwise write it less often, or shorten the loser.'),
    ('Contended range', 'scan', 'The loser only reads this range, so any write into it wins. Use a snapshot read and add read conflicts on just the keys that matter, or read a narrower range.'),
    ('Large scans', '', 'Each scan keeps a storage server busy and delays its other readers. Read less: add an index for the query, set a limit, or keep a summary up to date. If all of it is needed, read it at batch priority.'),
    ('Large scans', 'batch', 'It runs at batch priority, which delays only its start. Pace it, or move it to quiet hours, if other reads suffer.'),
    ('Idle in transaction', '', 'The client does something else while the transaction is open, such as a remote call, a wait for a lock or a garbage collection. Move that before or after the transaction. An open transaction can conflict, and fails after 5 s.'),
    ('Slow read versions', '', 'The cluster makes these transactions wait before they start. If only some kinds wait, look for a throttled tag with `throttle list` in fdbcli. If all do, `status` says what ratekeeper is limited by.'),
    ('Slow read versions', 'batch', 'Batch priority waits first when the cluster is busy, as it is meant to. `status` in fdbcli says what ratekeeper is limited by.'),
    ('Slow reads', '', 'Storage servers answer late. If it is one pattern, look for a hot key or a large scan in it. Otherwise check their CPU, disks and lag with `status details` in fdbcli.'),
    ('Slow commits', '', 'Commits of ordinary size take long. Check the log servers\' disks, the commit proxies\' CPU and the network between data centres with `status details` in fdbcli.'),
    ('Failing attempts', '', 'Each failure is a retry or a lost request. Open the example to see which operation fails, and check the cluster with `status` in fdbcli.'),
    ('Failing attempts', '1007', 'The read version is more than 5 s old. Do not reuse old read versions, and check with `status` in fdbcli whether the cluster has recovered lately.'),
    ('Failing attempts', '1009', 'A storage server is behind the logs. Find it with `status details` in fdbcli, and look for heavy writes to its keys.'),
    ('Failing attempts', '1037', 'All replicas of some keys are behind the logs. Find them with `status details` in fdbcli, and look for heavy writes to their keys.'),
    ('Hot key', 'read', 'One storage team serves this key, however large the cluster is. Cache it in the client, and use the metadata version or a watch to learn of changes.'),
    ('Hot key', 'write', 'One storage team takes every write of this key, however large the cluster is. Write it less often, or split it over several keys.'),
    ('Hot range', '', 'One storage team serves this range, however large the cluster is. Cache what the scan returns, or scan it less often.'),
    ('Hot atomic counter', '', 'Atomic writes do not conflict, but all land on one storage team. Spread the counter over several keys and add them up on reading.'),
    ('Hot server', '', 'FoundationDB balances servers by the size and the writes of their shards, and cannot split a key. Cache what is read most, or spread the keys with a hash or a bucket number before them. The view server_traffic lists who uses this server.'),
    ('Ever-increasing keys', '', 'Every write lands on the last shard of the range. Put a hash or a bucket number before the increasing part.'),
    ('Large transactions', '', 'Large commits delay all others, and fail at 10 MB. Split the work into commits under 1 MB.'),
    ('Large values', '', 'FoundationDB is fastest with values under 10 kB, and each change rewrites the whole value on every replica. Split it over several keys and write only what changed, or keep it outside the database.'),
    ('Long transactions', '', 'An attempt fails after 5 s, and its retry starts from the beginning. Move other work out of it, or continue in a new transaction from the last key read.'),
    ('Many reads in series', '', 'Each read waits for the last. Start them together, or use one range read if the keys are neighbours.'),
    ('Wide clears', '', 'A wide clear conflicts with every reader of the range and leaves work for storage servers. Clear less at a time.'),
    ('Directory lookups', '', 'All directory metadata lies on one storage team. Open each directory once and keep the subspace.'),
    ('Record store opening', '', 'Each transaction opens its store with two range reads. Give the database a MetaDataVersionStampStoreStateCache, and call setStateCacheability(true) on the stores.')] AS row
GROUP BY finding;
