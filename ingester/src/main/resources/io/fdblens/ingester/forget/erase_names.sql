-- In the parts, `n` is a name as JSON. Without its definition, an ingester does not use it again.
ALTER TABLE summaries{{local}} UPDATE document = (document.1, arrayMap(n -> {{> parts/erased_name}}, [document.2])[1])
WHERE cluster = {cluster:String} AND kind = 'name' AND arrayExists(n -> {{> parts/is_name_to_erase}}, [document.2]);

ALTER TABLE attempts{{local}} UPDATE manifest = JSONMergePatch(manifest, concat('{"names":[', arrayStringConcat(arrayMap(
    n -> if({{> parts/is_name_to_erase}}, {{> parts/erased_name}}, n), JSONExtractArrayRaw(manifest, 'names')), ','), ']}'))
WHERE cluster = {cluster:String} AND batch >= {from_batch:UInt64} AND shape = 0
    AND arrayExists(n -> {{> parts/is_name_to_erase}}, JSONExtractArrayRaw(manifest, 'names'));
