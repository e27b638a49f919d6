-- A migration may be interrupted, repeated, or run by two processes at once, so each statement
-- must be safe to run again. Statements end with a semicolon at the end of a line.
{{> 001/raw}}
{{> 001/rollups}}
{{> 001/pipeline}}
{{> 001/shards}}
{{> 001/rows}}
{{> 001/windows}}
{{> 001/questions}}
