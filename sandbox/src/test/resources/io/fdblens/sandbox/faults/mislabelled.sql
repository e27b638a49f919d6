-- Labels that have no name, or whose rollup disagrees with their rows at some step.
SELECT label, step, stored, rolled_up
FROM (
    SELECT label, count() AS stored
    FROM (SELECT arrayJoin(op_label) AS label FROM attempts WHERE cluster = {cluster:String})
    GROUP BY label) AS raw
FULL JOIN (
    SELECT label, step, sum(sampled) AS rolled_up
    FROM operation_rollup WHERE cluster = {cluster:String} GROUP BY label, step) AS rollup USING label
WHERE stored != rolled_up
    OR (label != 0 AND label NOT IN (SELECT label FROM labels WHERE cluster = {cluster:String}))
