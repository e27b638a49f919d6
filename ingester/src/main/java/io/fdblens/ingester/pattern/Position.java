package io.fdblens.ingester.pattern;

/** How far the parts before one have gone in telling what kind of key it is in. */
enum Position {
  /** Nothing comes before, so this is where tables are most likely named. */
  FIRST,
  /** Only names that have no siblings come before, such as the application's. */
  UNDER_ONE_NAME,
  /** An id or one of several names comes before, so a part with many values is likely an id. */
  IN_TABLE
}
