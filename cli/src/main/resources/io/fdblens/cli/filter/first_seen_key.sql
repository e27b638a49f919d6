-- The place in `keys` of the first that a key in the window starts with, or 0. An owner is the tenant that it must be in.
SELECT minIf(own_place, own_place > 0) AS place
FROM (
    WITH if(tenant = '', '(none)', tenant) AS owner
    SELECT arrayFirstIndex((start, wanted_owner) -> startsWith(if(key = '', end_key, key), start) AND (wanted_owner = '' OR wanted_owner = owner),
        arrayMap(digits -> unhex(digits), {keys:Array(String)}), {owners:Array(String)}) AS own_place
    FROM window_keys({{> window}})
    WHERE empty({tenants:Array(String)}) OR has({tenants:Array(String)}, owner))
