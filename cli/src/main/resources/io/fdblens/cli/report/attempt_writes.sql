SELECT id, mutation_type, key_text, bytes, writes FROM attempt_mutations({{> listed}}, near = {near:Array(UInt32)}, top = {writes:UInt32})
