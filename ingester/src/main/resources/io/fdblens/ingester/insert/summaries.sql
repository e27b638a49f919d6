summaries (cluster, month, batch, expires, details_expire, {{names}})
WITH toString(CAST(kind AS Enum8('checkpoint' = 1, 'gap' = 2, 'settings' = 3, 'name' = 4, 'operation' = 10, 'mutation' = 11,
        'attempt' = 12, 'conflict' = 13, 'symptom' = 14, 'start' = 15, 'blame' = 20,
        'read' = 31, 'scan' = 32, 'write' = 33))) AS of_kind,
    of_kind IN ('read', 'scan', 'write') AS of_keys,
    greatest({expires:UInt32}, {rollups_expire:UInt32}) AS all_expire
SELECT {cluster:String}, toYYYYMM({day:Date}), {batch:UInt64},
    toDateTime(multiIf(
        of_kind IN ('checkpoint', 'settings'), 4294967295,
        -- A name is written again after an hour of use, so it outlives the rows that refer to it.
        -- Renaming one that is idle does not prolong its life.
        of_kind = 'name', all_expire + 7200 - JSONExtractUInt(document.2, 'idle_seconds'),
        of_kind = 'gap', all_expire,
        of_kind = 'blame', {expires:UInt32},
        of_keys AND step = 10, {details_expire:UInt32},
        of_keys, greatest({details_expire:UInt32}, {rollups_expire:UInt32}),
        {rollups_expire:UInt32})),
    toDateTime(if(of_kind = 'checkpoint', {counts_expire:UInt32}, {details_expire:UInt32})),
    {{values}}
FROM input('{{structure}}')
WHERE
{{> ../parts/holds_checkpoint}}
AND
{{> ../parts/holds_batch}}
{{> ../parts/insert_settings}}
