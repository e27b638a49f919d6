INSERT INTO history_gaps (cluster, batch, expires, recorded_at, from_time, to_time, reason,
    estimated_records, counted, from_version, to_version, detail)
{{> ../parts/in_one_block}} (
SELECT cluster, batch, toDateTime(greatest({rollups_expire:UInt32}, {expires:UInt32})), toDateTime({now:UInt32}),
    untuple(arrayJoin(JSONExtract(manifest, 'gaps',
        'Array(Tuple(from_time Float64, to_time Float64, reason String, records UInt64, counted Bool, from_version Int64, to_version Int64, detail String))')))
FROM attempts
WHERE manifest != '' AND {{> ../parts/this_batch}})
