{cluster:String}, toYYYYMM({day:Date}), {batch:UInt64}, toDateTime({rollups_expire:UInt32}),
step, toDateTime(intDiv(tick * 10, step) * step) AS at, label, datacenter, sample_rate, sum(n)
