(empty(wanted['shape']) OR assumeNotNull((
    SELECT groupArrayInsertAt(true, shape) FROM shapes
    WHERE cluster = {cluster:String} AND has(wanted['shape'], description)))[shape + 1])
