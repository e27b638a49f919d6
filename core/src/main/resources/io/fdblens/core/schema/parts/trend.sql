-- Draws a trend as a line of up to 25 characters. trend_slot(time) numbers the steps, and
-- trend_of(sums, trend_seconds) draws the sums of those steps as rates.
{{> covered_time}},
(at -> intDiv(toUInt32(at), trend_step) - intDiv(window_start, trend_step)) AS trend_slot,
-- The covered seconds of each step. One that history does not cover gets -1, and is drawn as a dot.
arrayMap((i, spans) -> ifNull(seconds_in(spans, step_of(window_start + i * trend_step, trend_step), trend_step), -1),
    range(25), arrayWithConstant(25, covered)) AS trend_seconds,
((sums, times) -> arrayStringConcat(arraySlice(arrayMap(
    (sum, time) -> if(time < 0, '·',
        ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][toUInt8(ceil(7 * (sum / time / greatest(arrayMax((one, span) -> one / span, sums, times), 1e-300)))) + 1]),
    sums, times), 1, trend_slot(window_end - 1) + 1))) AS trend_of
