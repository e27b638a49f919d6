-- A change counts if it is four standard errors, a factor of `factor`, and 5% of the whole.
(after - before) / nullIf(sqrt(variance), 0) AS sigmas,
multiIf(
    before IS NULL OR after IS NULL, 'rate unknown',
    greatest(sampled_before, sampled_after) < 30, 'too few samples',
    ifNull(abs(sigmas), 0) < 4 OR abs(impact) < 0.05 OR greatest(after, before) < factor * least(after, before), 'same',
    after > before, 'worse', 'better') AS judgement
