-- Those that hold the typed text, and then by the share of characters that would have to be edited.
ORDER BY positionCaseInsensitive(value, {typed:String}) = 0,
    editDistance(lower(left(value, 300)), lower(left({typed:String}, 300))) / least(greatest(length(value), length({typed:String}), 1), 300),
    sampled DESC, value
LIMIT 5
