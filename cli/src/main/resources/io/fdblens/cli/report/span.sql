SELECT first_second, last_second FROM history_span(cluster = {cluster:String})
