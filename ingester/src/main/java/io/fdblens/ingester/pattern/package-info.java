/**
 * Learns from traffic which parts of keys are names and which are ids, so that /users/17/cart and
 * /users/20/cart get the one pattern /users/?/cart. docs/keys.md has the rules as users see them.
 *
 * <ul>
 *   <li>{@code KeyReader} cuts a key into <em>parts</em> by its bytes alone.
 *   <li>{@code PatternTree} is a trie of {@code Token}s, each a <em>name</em>, which matches one
 *       value of a part, or an <em>id</em>, which matches any. {@code KeyWalk} finds a key's node
 *       in it.
 *   <li>{@code PatternLearner} revises the tree in <em>rounds</em>, from samples of recent keys. At
 *       each node it asks the classes named {@code *Rules} which values of the next part are names.
 * </ul>
 *
 * <p>A <em>position</em> is the place of one part, after a given node. A <em>stem</em> is the text
 * that an id starts with, as user_ is in user_17. A <em>tag</em> is a name in a binary key. A
 * <em>place</em> is a value of an id that is ranked as a prefix, such as one customer. A
 * <em>stray</em> key belongs to no table.
 */
@NullMarked
package io.fdblens.ingester.pattern;

import org.jspecify.annotations.NullMarked;
