package io.fdblens.ingester.pattern;

/** How far the parts before one have gone in telling what kind of key it is in. */
enum Position {
  /** Nothing comes before, so this is where tables are most likely named. */
  FIRST,
  /** Only names that have no siblings come before, such as the application's. */
  UNDER_ONE_NAME,
  /** An id or one of several names comes before, so a part with many values is likely an id. */
  IN_TABLE;

  /** The position after a child, which is one of so many settled names at this one. */
  Position after(Node child, long names) {
    if (child.is(Node.Fact.HOLDS_TABLES)) {
      return UNDER_ONE_NAME;
    }
    // Two or three names at the start are as likely applications as tables.
    if (this == IN_TABLE
        || child.token.isId()
        || names > (this == FIRST ? 3 : 1)
        || (child.token.kind() != Token.Kind.DIRECTORY && Vocabulary.precedesIds(child.token))) {
      return IN_TABLE;
    }
    return this == FIRST && names == 1 && BinaryTags.continuesPrefix(child)
        ? FIRST
        : UNDER_ONE_NAME;
  }
}
