-- How far two counts are from the ratio of their exposures, in standard errors: the signed root of the
-- likelihood ratio test, which stays right for small counts.
((k_before, k_after, exposure_before, exposure_after) -> sign(k_after / exposure_after - k_before / exposure_before) * sqrt(greatest(2 * (
    k_before * log((k_before + 1e-9) / exposure_before) + k_after * log((k_after + 1e-9) / exposure_after)
    - (k_before + k_after) * log((k_before + k_after + 1e-9) / (exposure_before + exposure_after))), 0))) AS standard_errors,
-- Chance gives 3.7 standard errors one time in 10,000. A fivefold change needs only 3.1, one in 1,000.
((errors, ratio) -> abs(errors) >= if(ratio >= 5, 3.1, 3.7)) AS is_significant
