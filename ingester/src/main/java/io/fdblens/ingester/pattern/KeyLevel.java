package io.fdblens.ingester.pattern;

/** Whether the parts before a position have already told which table the key is in. */
enum KeyLevel {
  /** The start of a key, where tables are most likely named: "users" in /users/17. */
  FIRST,
  /** After names with few or no siblings, such as the application's: "users" in /shop/users/17. */
  UNDER_ONE_NAME,
  /** After an id or a table's name, where many values most likely mean an id: 17 in /users/17. */
  IN_TABLE;

  /**
   * The level after a child. {@code names} is how many settled names there are beside it, itself
   * included.
   */
  KeyLevel after(Node child, long names) {
    if (child.is(Node.Fact.HOLDS_TABLES)) {
      return UNDER_ONE_NAME;
    }
    // Two or three names at the start are as likely applications as tables.
    if (this == IN_TABLE
        || child.token.isId()
        || names > (this == FIRST ? 3 : 1)
        || (child.token.kind() != Token.Kind.DIRECTORY && EnglishHints.precedesIds(child.token))) {
      return IN_TABLE;
    }
    return this == FIRST && names == 1 && BinaryTagSearch.continuesPrefix(child)
        ? FIRST
        : UNDER_ONE_NAME;
  }
}
