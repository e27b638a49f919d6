SELECT max(version) AS version, argMax(topology, schema_versions.version) AS topology FROM schema_versions
