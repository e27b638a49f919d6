-- In place of `chosen`, for a view that applies the filters key and debug_id itself.
{{> filters}}, true AS takes_key, true AS takes_debug_id
