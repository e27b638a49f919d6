SELECT count() FROM heartbeats WHERE state = 'RUNNING' AND lag_seconds = 0
