-- Numbers for sentences.
(number -> toString(round(number, (number < 1) + (number < 10)))) AS amount,
(part -> concat(toString(round(100 * least(part, 1), if(part < 0.1, 1, 0))), '%')) AS percent,
(time -> if(time < 1, concat(amount(1000 * time), ' ms'), concat(amount(time), ' s'))) AS time_text,
(size -> multiIf(size < 1e3, concat(amount(size), ' B'), size < 1e6, concat(amount(size / 1e3), ' kB'),
    concat(amount(size / 1e6), ' MB'))) AS size_text
