load_history (cluster, expires, event_time, server, seconds, started, committed, queries, read_bytes, mutations, write_bytes, cpu, disk_busy, queue_bytes)
SELECT {cluster:String}, now() + {retention:UInt32}, * REPLACE toUInt64(server) AS server
FROM input('event_time UInt32, server Int64, seconds Float64, started Float64, committed Float64, queries Float64, read_bytes Float64, mutations Float64, write_bytes Float64, cpu Float64, disk_busy Float64, queue_bytes Float64')
