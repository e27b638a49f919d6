-- Covers the window once, with the widest buckets that fit in it and in the resolution.
cluster = {cluster:String} AND (
    (step = 3600 AND bucket >= hours_start AND bucket < hours_end)
    OR (step = 300 AND bucket >= fives_start AND bucket < fives_end AND (bucket < hours_start OR bucket >= hours_end))
    OR (step = 10 AND bucket >= window_start AND bucket < window_end AND (bucket < fives_start OR bucket >= fives_end)))
