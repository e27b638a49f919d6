-- What a running ingester needs in order to go on is left: the checkpoint, the settings, and the
-- manifests from the checkpoint's batch on. The checkpoints' counts no longer hold.
ALTER TABLE summaries{{local}} UPDATE details_expire = 0 WHERE cluster = {cluster:String} AND kind = 'checkpoint' AND id != 'erasure';

ALTER TABLE attempts{{local}} DELETE WHERE cluster = {cluster:String} AND (shape != 0 OR batch < {summarised:UInt64});

ALTER TABLE attempts{{local}} UPDATE manifest = JSONMergePatch(manifest, '{"names":[],"attempts":0,"events":0}')
WHERE cluster = {cluster:String} AND shape = 0;

ALTER TABLE summaries{{local}} DELETE WHERE cluster = {cluster:String} AND kind NOT IN ('checkpoint', 'settings');
{{> parts/erase_placement}}
