SELECT value FROM (SELECT value, sum(k.sampled) AS sampled FROM key_values({{> window}}, top = 2000) AS k GROUP BY value)
{{> nearest_first}}
