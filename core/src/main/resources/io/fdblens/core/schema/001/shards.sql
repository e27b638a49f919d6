-- With a topology, each table's plain name is a Distributed table over its `_local` twin.
{{#distribute}}
attempts blames names operation_rollup mutation_rollup shape_rollup conflict_rollup key_rollup
checkpoints history_gaps profiling_settings heartbeats
{{/distribute}}
