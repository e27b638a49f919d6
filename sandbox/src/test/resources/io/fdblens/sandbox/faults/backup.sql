BACKUP TABLE {{source}}.attempts, TABLE {{source}}.summaries, TABLE {{source}}.heartbeats TO File('{{backup}}')
