INSERT INTO schema_versions (version, topology) SELECT {version:UInt32}, {topology:String}
