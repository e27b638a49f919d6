-- Labels and shapes that have no name, or whose summary disagrees with their rows at some step.
SELECT of, id, step, stored, summarised
FROM (
    SELECT of, id, count() AS stored
    FROM attempts
    ARRAY JOIN arrayPushBack(op_label, shape) AS id, arrayPushBack(arrayMap(x -> 'label', op_label), 'shape') AS of
    WHERE cluster = {cluster:String} AND manifest = ''
    GROUP BY of, id) AS raw
FULL JOIN (
    SELECT if(kind = 'operation', 'label', 'shape') AS of, if(kind = 'operation', label, shape) AS id, step, sum(sampled) AS summarised
    FROM summaries WHERE cluster = {cluster:String} AND kind IN ('operation', 'attempt')
    GROUP BY of, id, step) AS summary USING (of, id)
WHERE stored != summarised
    OR (id != 0 AND (of, id) NOT IN (SELECT s.id, s.label FROM summaries AS s WHERE cluster = {cluster:String} AND kind = 'name'))
