SELECT tenant, printed, key_hex FROM key_stems({{> window}}, typed = {typed:Array(String)})
WHERE empty({tenants:Array(String)}) OR has({tenants:Array(String)}, tenant)
LIMIT 20
