(part -> concat(toString(round(100 * part, if(part < 0.1, 1, 0))), '%')) AS percent,
((total, unknown) -> if(unknown > 0, '',
    concat(', about ', toString(round(total / seconds, if(total < 10 * seconds, 1, 0))), ' a second'))) AS speed
