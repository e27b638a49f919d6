(SELECT * EXCEPT sampled, {{> weights}} FROM operation_summary
WHERE {{> ../covering_buckets}} AND {{> chosen_series}} AND takes_key
    AND chosen('operation', operation_of(toString(op_type))))
