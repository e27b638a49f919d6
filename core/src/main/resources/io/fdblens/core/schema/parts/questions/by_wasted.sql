CAST({rank_by:String} AS Enum8('conflicts', 'wasted')) = 'wasted'
