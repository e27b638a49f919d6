-- How far each table of schema 1 had come when it was copied into its own partition.
SELECT kind, max(batch) AS newest FROM summaries
WHERE cluster = {cluster:String} AND month < 100
AND
{{> parts/holds_checkpoint}}
GROUP BY kind
