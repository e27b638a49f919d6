intDiv({since:UInt32}, 10) * 10 AS window_start,
intDiv({until:UInt32} + 9, 10) * 10 AS window_end,
if(sample_rate > 0, 1 / sample_rate, 0) AS weight_of_row
