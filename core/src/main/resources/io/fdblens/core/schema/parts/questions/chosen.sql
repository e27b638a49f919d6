{{> filters}},
-- Totals know nothing of single keys or identifiers, and must not seem to be filtered by them.
NOT throwIf(wanted['key'][1] != '', 'The filter key applies only to views of keys, conflicts and recent rows') AS takes_key,
NOT throwIf(wanted['debug_id'][1] != '', 'The filter debug_id applies only to views of recent rows; try the filter name') AS takes_debug_id
