SELECT count() AS attempts, toString(toDateTime(min(start_time), 'UTC')) AS first, toString(toDateTime(max(start_time), 'UTC')) AS last,
    (SELECT count() FROM summaries WHERE {{> parts/summaries_with_keys}} AND arrayExists((b, e) -> {{> parts/hit}},
        [key, drawn.6, first_key], [end_key, drawn.7, last_key]))
    + (SELECT count() FROM shard_history WHERE
        {{> parts/shards_with_keys}}
    ) AS summaries
FROM attempts WHERE {{> parts/attempts_with_keys}}
