package io.fdblens.sandbox.faults;

/** What befalls one insert. */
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
  SERVER_KILLED
}
