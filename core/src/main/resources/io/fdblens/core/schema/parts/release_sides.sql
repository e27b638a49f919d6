-- Splits the window at the parameter `at`, and gives each side's covered seconds. The 10 s that hold `at` are on neither side.
{{> covered_time}},
toUInt32(intDiv({at:UInt32}, 10) * 10) AS before_end,
toUInt32(intDiv({at:UInt32} + 9, 10) * 10) AS after_start,
nullIf(seconds_between(covered, 0, before_end), 0) AS before_seconds,
nullIf(seconds_between(covered, after_start, 5e9), 0) AS after_seconds
