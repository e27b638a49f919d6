server_history (cluster, expires, server, from_time, address, locality, shard_share, even_share)
SELECT {cluster:String}, now() + {retention:UInt32}, * REPLACE toUInt64(server) AS server
FROM input('server Int64, from_time UInt32, address String, locality Map(String, String), shard_share Float64, even_share Float64')
