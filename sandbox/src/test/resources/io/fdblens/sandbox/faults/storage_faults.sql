SELECT * FROM storage_faults(cluster = {cluster:String}, since = 0)
