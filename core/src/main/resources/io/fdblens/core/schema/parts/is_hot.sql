-- Whether a key is a hot spot: it has 5% of the accesses of its kind and 100 samples, and is busy enough
-- to matter. Each kB read counts as one more read. Tiny reads are cheap, so they need a higher rate.
-- If the rate is unknown, the share decides.
((is_write, share, samples, per_second, bytes_each) -> share >= 0.05 AND samples >= 100 AND ifNull(per_second >= 20
    AND (is_write OR per_second * (1 + bytes_each / 1000) >= 100 OR (bytes_each >= 64 AND share >= 0.1)), true)) AS is_hot
