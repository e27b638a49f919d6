WITH FILL FROM step_of(window_start, chart_step) TO toDateTime(window_end, 'UTC') STEP chart_step
