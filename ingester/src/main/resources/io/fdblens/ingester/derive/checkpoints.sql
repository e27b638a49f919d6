INSERT INTO checkpoints (cluster, batch, manifest)
SELECT cluster, batch, manifest FROM attempts
WHERE manifest != '' AND {{> ../parts/this_batch}}
