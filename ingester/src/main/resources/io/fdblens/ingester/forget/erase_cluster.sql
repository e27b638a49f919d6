-- The attempts go first, or an ingester that starts after an interruption would summarise them again.
ALTER TABLE attempts{{local}} DELETE WHERE cluster = {cluster:String};
ALTER TABLE summaries{{local}} DELETE WHERE cluster = {cluster:String};
ALTER TABLE heartbeats{{local}} DELETE WHERE cluster = {cluster:String};
{{> parts/erase_placement}}
