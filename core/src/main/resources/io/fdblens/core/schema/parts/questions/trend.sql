(at -> intDiv(toUInt32(at), trend_step) - intDiv(window_start, trend_step)) AS trend_slot,
(sums -> arrayMap((sum, i) -> sum / seconds_in(step_of(window_start + (i - 1) * trend_step, trend_step), trend_step),
    sums, arrayEnumerate(sums))) AS trend_rates,
(rates -> arrayStringConcat(arrayMap(
    r -> ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][toUInt8(ceil(7 * (r / greatest(arrayMax(rates), 1e-300)))) + 1],
    rates))) AS bars,
(sums -> bars(trend_rates(arraySlice(sums, 1, trend_slot(window_end - 1) + 1)))) AS trend_of
