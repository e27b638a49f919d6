SELECT max(document).2 FROM summaries
WHERE cluster = {cluster:String} AND kind = 'name'
AND
{{> parts/holds_checkpoint}}
GROUP BY id, label
