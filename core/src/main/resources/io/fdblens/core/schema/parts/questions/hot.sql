-- Whether a key is a hot spot: it has 5% of the accesses of its kind and 100 samples, and is busy enough
-- to matter. Small reads are cheap, so they need a higher rate. If the rate is unknown, the share decides.
((is_write, share, samples, per_second, bytes_each) -> NOT (share < 0.05 OR samples < 100
    OR ifNull(per_second, 100) < multiIf(is_write, 20, bytes_each < 64 OR share < 0.1, 100, 20))) AS is_hot
