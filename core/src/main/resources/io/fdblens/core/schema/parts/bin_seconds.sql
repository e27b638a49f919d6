-- Turns the bins of a histogram into seconds. The middle of a bin is within 4.5% of all of it, and no quantile lies above the maximum.
((bin, longest_us) -> least(if(bin = 0, 0, exp2((bin - 0.5) / 8)), longest_us) / 1e6) AS bin_seconds,
-- In a row of very few samples, the middle of the last bin can lie below their mean.
((bin, longest_us, mean_seconds) -> if(longest_us < exp2(bin / 8), greatest(bin_seconds(bin, longest_us), mean_seconds),
    bin_seconds(bin, longest_us))) AS tail_seconds
