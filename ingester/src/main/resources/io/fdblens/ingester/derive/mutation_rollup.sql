INSERT INTO mutation_rollup ({{> ../parts/rollup_names}}, mutation_type, bytes)
{{> ../parts/in_one_block}} (
SELECT {{> ../parts/rollup_values}}, type, sum(size)
FROM (
    SELECT tick, key_label AS label, datacenter, sample_rate, type, count() AS n, sum(bytes) AS size
    FROM (
        SELECT toUInt32(intDiv(toUnixTimestamp64Micro(start_time) + commit_offset_us, 10000000)) AS tick,
            datacenter, sample_rate, mutation_label, mutation_type,
            arrayMap((key, end, size) -> length(key) + length(end) + size, mutation_key, mutation_end, mutation_size) AS sizes
        FROM attempts
        WHERE committed AND {{> ../parts/this_batch}})
    ARRAY JOIN mutation_label AS key_label, mutation_type AS type, sizes AS bytes
    GROUP BY tick, key_label, datacenter, sample_rate, type)
{{> ../parts/steps}}, type)
