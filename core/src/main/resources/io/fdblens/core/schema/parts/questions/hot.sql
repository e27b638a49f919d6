-- A hot key has 5% of the accesses of its kind, 100 samples, and 20 accesses a second while in use.
(count_share >= 0.05 AND sampled >= 100 AND (unrated > 0 OR estimated >= 20 * active_seconds))
