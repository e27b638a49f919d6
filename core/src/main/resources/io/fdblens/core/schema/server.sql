-- The embedded engine has no UUID, and two servers on one host differ in their ports.
SELECT version() AS version, concat(hostName(), ':', toString(tcpPort()), ' ', toString(serverUUID())) AS identity
