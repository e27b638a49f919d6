-- Keeps each team to its own clusters. Run it as an administrator, after roles.sql and once the
-- schema is there. If the database is not fdb_profiles, change its name throughout. With a topology,
-- run it on each node, and repeat it for the tables whose names end in _local.
--
-- A user called team_NAME may read and write only the cluster names that start with NAME/. A
-- resource's default cluster name starts with its namespace, so NAME is the team's namespace.
-- Other users are not restricted.

CREATE ROW POLICY OR REPLACE fdblens_teams ON fdb_profiles.attempts
USING NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/')) TO ALL;
CREATE ROW POLICY OR REPLACE fdblens_teams ON fdb_profiles.summaries
USING NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/')) TO ALL;
CREATE ROW POLICY OR REPLACE fdblens_teams ON fdb_profiles.heartbeats
USING NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/')) TO ALL;
CREATE ROW POLICY OR REPLACE fdblens_teams ON fdb_profiles.shard_history
USING NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/')) TO ALL;
CREATE ROW POLICY OR REPLACE fdblens_teams ON fdb_profiles.server_history
USING NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/')) TO ALL;
CREATE ROW POLICY OR REPLACE fdblens_teams ON fdb_profiles.load_history
USING NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/')) TO ALL;

-- A row policy filters only what is read, so a constraint checks what is written.
ALTER TABLE fdb_profiles.attempts ADD CONSTRAINT IF NOT EXISTS fdblens_teams
CHECK NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/'));
ALTER TABLE fdb_profiles.summaries ADD CONSTRAINT IF NOT EXISTS fdblens_teams
CHECK NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/'));
ALTER TABLE fdb_profiles.heartbeats ADD CONSTRAINT IF NOT EXISTS fdblens_teams
CHECK NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/'));
ALTER TABLE fdb_profiles.shard_history ADD CONSTRAINT IF NOT EXISTS fdblens_teams
CHECK NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/'));
ALTER TABLE fdb_profiles.server_history ADD CONSTRAINT IF NOT EXISTS fdblens_teams
CHECK NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/'));
ALTER TABLE fdb_profiles.load_history ADD CONSTRAINT IF NOT EXISTS fdblens_teams
CHECK NOT startsWith(currentUser(), 'team_') OR startsWith(cluster, concat(substring(currentUser(), 6), '/'));
