sum(b.sampled) AS sampled, sum(b.unrated) AS unrated,
if(unrated = sampled, NULL, sum(b.estimated)) AS estimate, estimate / seconds AS rate,
sum(b.weighted) / sum(sum(b.weighted)) OVER () AS count_share
