SELECT max(document).2 FROM summaries
WHERE cluster = {cluster:String} AND kind = 'name'
AND
{{> parts/holds_checkpoint}}
GROUP BY id, label
-- More than a labeler holds at a time, and few enough for its heap. The rest keep their rows.
ORDER BY max(document).1 DESC LIMIT 90000
