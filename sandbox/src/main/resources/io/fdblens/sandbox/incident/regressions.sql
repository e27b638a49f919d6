-- Any of these fails the gate.
SELECT measure, subject
FROM changes_by(cluster = {cluster:String}, since = {since:UInt32}, until = {until:UInt32}, filters = map(),
    at = {at:UInt32}, dimension = 'transaction')
WHERE verdict = 'worse'
