if(sample_rate > 0, 1 / sample_rate, 0)
