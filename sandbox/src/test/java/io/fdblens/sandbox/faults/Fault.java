package io.fdblens.sandbox.faults;

import java.util.List;

/** What happens at one insert. */
enum Fault {
  /** The connection breaks before ClickHouse has the request. */
  REQUEST_DROPPED,
  /** It breaks after ClickHouse has done the work. */
  REPLY_LOST,
  /** The ingester gets SIGKILL before, while or after ClickHouse does the work. */
  INGESTER_KILLED,
  /** The ingester gets SIGKILL, and the request arrives when its successor is at work. */
  REQUEST_LATE,
  /** ClickHouse gets SIGKILL at about the time that it does the work, and starts again. */
  SERVER_KILLED,
  /** The insert, and some of the next requests at random, go to an older copy of the tables. */
  STALE_COPY,
  /** The tables are put back to an older backup just before the insert. */
  RESTORED,
  /** The database is dropped just before the insert. */
  DROPPED;

  static final List<Fault> KILLS_INGESTER = List.of(INGESTER_KILLED, REQUEST_LATE);
  static final List<Fault> NEEDS_BACKUP = List.of(STALE_COPY, RESTORED);

  /** Whether a process must start again, or the schema be made again. */
  boolean isSlow() {
    return KILLS_INGESTER.contains(this)
        || this == SERVER_KILLED
        || this == DROPPED
        || this == RESTORED;
  }
}
