SELECT name FROM transaction_names WHERE cluster = {cluster:String} AND has(wanted['name'], description)
