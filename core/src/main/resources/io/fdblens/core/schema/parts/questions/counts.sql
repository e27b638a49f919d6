sum(n) AS sampled, sumIf(n, weight = 0) AS unrated, sum(n * weight) AS estimated, sum(n * w) AS weighted
