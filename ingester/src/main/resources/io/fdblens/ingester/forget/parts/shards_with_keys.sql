-- The keys of a tenant that was not known have its id of eight bytes before them.
cluster = {cluster:String} AND arrayExists((b, e) -> {{> hit}}, [begin_key, substring(begin_key, 9)], [end_key, substring(end_key, 9)])
