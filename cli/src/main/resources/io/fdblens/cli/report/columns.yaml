# How the reports and the dashboards show each column of the views. Units are Grafana's.
# A column with no unit is text. Reports end with what each title `means`.
advice: {title: Advice}
after: {title: After, unit: short}
atomic_share: {title: Atomic, unit: percentunit}
attempt_rate: {title: Attempts/s, unit: short}
attempt_share: {title: Attempts seen, unit: percentunit}
band: {title: Band}
bar: {title: ""}
became: {title: Became}
before: {title: Before, unit: short}
began: {title: Began}
below: {title: Under, unit: s}
blame: {title: Blame}
buffer_bytes: {title: In use, unit: decbytes}
byte_rate: {title: Bytes/s, unit: Bps}
byte_share: {title: Share, unit: percentunit}
bytes: {title: Bytes, unit: decbytes}
cluster_attempt_rate: {title: Counted attempts/s, unit: short}
cluster_commit_rate: {title: Counted commits/s, unit: short}
commit_rate: {title: Commits/s, unit: short}
commit_share: {title: Commits seen, unit: percentunit}
commonest_key: {title: Commonest key}
conflict_rate: {title: Conflicts/s, unit: short}
conflict_share: {title: Conflict share, unit: percentunit}
contention: {title: Kind}
cost: {title: Cost, unit: short}
cost_share: {title: Share, unit: percentunit}
count_share: {title: Share, unit: percentunit}
counted: {title: Exact}
cumulative_share: {title: Cumulative, unit: percentunit}
datacenter: {title: Data centre}
debug_id: {title: Debug id}
detail: {title: Detail}
distinct_keys: {title: Distinct keys, unit: locale}
distinct_ranges: {title: Ranges, unit: locale}
duration: {title: Duration, unit: s}
during: {title: When}
ended: {title: Ended}
entry: {title: Entry}
error: {title: Error}
error_share: {title: Error share, unit: percentunit}
estimate: {title: Estimated, unit: locale,
  means: "The count with each sample weighted by its sample rate. A dash marks one whose rate is unknown."}
estimated_records: {title: Records, unit: locale}
event_time: {title: Time}
evidence: {title: Evidence}
example_id: {title: Attempt}
example_time: {title: Time}
finding: {title: Finding}
from_time: {title: From}
headroom: {title: Until trimming, unit: s}
heard_at: {title: Last heard}
idle: {title: Idle, unit: s}
idle_share: {title: Idle, unit: percentunit,
  means: "The share of the attempts' time with no request under way."}
impact: {title: Of the whole, unit: percentunit,
  means: "The change as a share of all Load, bytes or commits. For a duration the whole is all time in attempts, for conflicts all commits tried, and for errors all attempts."}
instance: {title: Ingester}
key_or_pattern: {title: Key or pattern}
key_text: {title: Key}
kind: {title: Kind}
lag: {title: Lag, unit: s}
latency: {title: Latency, unit: s}
level: {title: Level}
load: {title: Load, unit: short,
  means: "The time that clients spent waiting, divided by the time that passed. 2 is two requests under way at any moment."}
load_share: {title: Share, unit: percentunit}
longest: {title: Max, unit: s}
losing_transaction: {title: Loser}
lost_on: {title: Lost on}
margin: {title: "±", unit: percentunit,
  means: "The estimate's sampling error, at 95% confidence."}
mean: {title: Mean, unit: s}
mean_bytes: {title: Each, unit: decbytes}
mean_mutations: {title: Mutations, unit: short}
mean_read_bytes: {title: Read, unit: decbytes}
mean_reads: {title: Reads, unit: short}
mean_write_bytes: {title: Written, unit: decbytes}
measure: {title: Measure}
message: {title: Message}
mutation_rate: {title: Mutations/s, unit: short}
mutation_type: {title: Mutation}
mutations: {title: Mutations, unit: locale}
name: {title: Name}
operation: {title: Operation}
outcome: {title: Outcome}
p50: {title: Median, unit: s}
p95: {title: p95, unit: s}
p99: {title: p99, unit: s}
parts: {title: Parts, unit: locale}
pattern: {title: Pattern}
prefix: {title: Prefix}
priority: {title: Priority}
query_rate: {title: Queries/s, unit: short}
rate: {title: Per second, unit: short}
read_byte_rate: {title: Reading, unit: Bps}
read_byte_share: {title: Of read, unit: percentunit}
read_bytes: {title: Read, unit: decbytes}
reads: {title: Reads, unit: locale}
reason: {title: Reason}
records: {title: Records, unit: locale}
rows: {title: Rows, unit: locale}
sample_rate: {title: Sample rate, unit: percentunit}
sampled: {title: Sampled, unit: locale}
sampled_after: {title: Sampled after, unit: locale}
sampled_before: {title: Sampled before, unit: locale}
sampled_errors: {title: Sampled errors, unit: locale}
sequence: {title: "No.", unit: locale}
serial_reads: {title: In series, unit: locale}
server: {title: Server}
servers: {title: Servers}
severity: {title: Severity}
shape: {title: Shape}
shard_text: {title: Shard}
sigmas: {title: Std. errors, unit: short,
  means: "The change in standard errors. Chance rarely gives more than 3.7."}
size_limit: {title: Limit, unit: decbytes}
slowest_id: {title: Slowest attempt}
start: {title: Start, unit: s}
state: {title: State}
step_detail: {title: Key}
subject: {title: Subject}
table: {title: Table}
tenant: {title: Tenant}
time: {title: Time}
to_time: {title: To}
took: {title: Took, unit: s}
transaction: {title: Transaction}
trend: {title: Trend}
undecodable: {title: Undecodable, unit: locale}
verdict: {title: Verdict}
waiting: {title: Waiting, unit: s}
wasted: {title: Wasted Load, unit: short,
  means: "The losers' time, divided by the time that passed."}
winner: {title: Winner}
winner_id: {title: Winning attempt}
winner_name: {title: Winner's name}
winning_transaction: {title: Winner}
witnessed_share: {title: Winner seen, unit: percentunit,
  means: "The share of the conflicts whose winner was sampled. For the rest the range is inferred."}
write_byte_rate: {title: Writing, unit: Bps}
write_byte_share: {title: Of written, unit: percentunit}
write_bytes: {title: Written, unit: decbytes}
write_share: {title: Writes, unit: percentunit}
