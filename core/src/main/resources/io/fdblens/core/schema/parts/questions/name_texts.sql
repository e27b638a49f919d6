-- `tells` is whether the name stands for a kind of transaction. A cluster's only name does not, nor
-- does one with no letters: that is what remains of the application's request ids.
SELECT name, description, match(description, '[A-Za-z]') AND uniqExact(description) OVER () > 1 AS tells
FROM transaction_names WHERE cluster = {cluster:String}
UNION ALL
SELECT toUInt32(0), '(none)', false
