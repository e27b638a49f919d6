package io.fdblens.ingester.write;

import io.fdblens.core.clickhouse.Sql;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The tables that are filled from a committed batch. Each takes one insert, which does nothing if
 * the table has the batch already. The checkpoint comes after all the others, and says so.
 */
enum Derivation {
  NAMES(manifest -> !manifest.names().isEmpty()),
  HISTORY_GAPS(manifest -> !manifest.gaps().isEmpty()),
  PROFILING_SETTINGS(manifest -> !manifest.settings().isEmpty()),
  OPERATION_ROLLUP(manifest -> manifest.attempts() > 0),
  MUTATION_ROLLUP(manifest -> manifest.attempts() > 0),
  SHAPE_ROLLUP(manifest -> manifest.attempts() > 0),
  BLAMES(manifest -> !manifest.settling().blame().isEmpty()),
  CONFLICT_ROLLUP(manifest -> !manifest.settling().blame().isEmpty()),
  KEY_ROLLUP(manifest -> !manifest.settling().seal().isEmpty()),
  CHECKPOINTS(manifest -> true);

  /** Lanes run side by side, and each in its own order. */
  static final List<List<Derivation>> LANES =
      List.of(
          List.of(BLAMES, CONFLICT_ROLLUP),
          List.of(KEY_ROLLUP, SHAPE_ROLLUP),
          List.of(NAMES, HISTORY_GAPS, PROFILING_SETTINGS, OPERATION_ROLLUP, MUTATION_ROLLUP));

  @SuppressWarnings("ImmutableEnumChecker") // The predicates hold no state.
  private final Predicate<Manifest> needed;

  Derivation(Predicate<Manifest> needed) {
    this.needed = needed;
  }

  boolean neededFor(Manifest manifest) {
    return needed.test(manifest);
  }

  String sql() {
    String table = name().toLowerCase(Locale.ROOT);
    return Sql.load("ingester/derive/" + table, Map.of("table", table));
  }
}
