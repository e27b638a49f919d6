CREATE DATABASE IF NOT EXISTS {{target}}
DROP TABLE IF EXISTS {{target}}.attempts, {{target}}.summaries, {{target}}.heartbeats SYNC
RESTORE DATABASE {{source}} AS {{target}} FROM File('{{backup}}')
