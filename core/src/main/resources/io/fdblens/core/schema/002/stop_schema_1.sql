-- An ingester of schema 1 ends each batch here, so from now on it gets no further than one batch.
ALTER TABLE checkpoints{{local}} ADD CONSTRAINT IF NOT EXISTS upgraded_to_schema_2 CHECK batch = 0
