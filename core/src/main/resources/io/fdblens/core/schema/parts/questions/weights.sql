-- An attempt of unknown rate adds nothing to an estimate. In a ratio it counts once.
sampled AS n, {{> ../weight}} AS weight, greatest(weight, 1) AS w
