-- Covers the window once, with the widest buckets that fit in it and in the resolution.
((seconds, at) -> {resolution:UInt32} % seconds = 0
    AND at >= toDateTime(intDiv(window_start + seconds - 1, seconds) * seconds)
    AND at < toDateTime(intDiv(window_end, seconds) * seconds)) AS covered_by,
cluster = {cluster:String} AND (
    (step = 3600 AND covered_by(3600, bucket))
    OR (step = 300 AND covered_by(300, bucket) AND NOT covered_by(3600, bucket))
    OR (step = 10 AND bucket >= toDateTime(window_start) AND bucket < toDateTime(window_end)
        AND NOT covered_by(300, bucket))) AS in_window
