package io.fdblens.ingester.label;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import io.fdblens.ingester.label.RandomSchema.Access;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dschemas=1000} draws more. */
class RandomSchemasTest {
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("schemas", 54));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nearlyEveryAccessGetsThePatternOfItsTableAndOfNoOther(int seed) {
    RandomSchema schema = new RandomSchema(seed);

    assertThat(shareNamedRightly(schema, label(schema)))
        .as("%s", schema)
        .isGreaterThanOrEqualTo(0.95);
  }

  static Labelling label(RandomSchema schema) {
    return new Labelling()
        .directories(schema.directories)
        .feed(schema.accesses.stream().map(access -> Labelling.attempt().get(access.key(), 0, 0)));
  }

  /** A table has one right pattern: its commonest, provided that no other table has that too. */
  static double shareNamedRightly(RandomSchema schema, Labelling labelling) {
    List<String> patterns = labelling.labels().map(StoredName::name).toList();
    Table<Integer, String, Integer> counts = HashBasedTable.create();
    int all = 0;
    for (int i = 0; i < patterns.size(); i++) {
      Access access = schema.accesses.get(i);
      if (access.table() != RandomSchema.NOISE) {
        counts.row(access.table()).merge(patterns.get(i), 1, Integer::sum);
        all++;
      }
    }
    int right = 0;
    for (Map<String, Integer> ofTable : counts.rowMap().values()) {
      var commonest = Collections.max(ofTable.entrySet(), Map.Entry.comparingByValue());
      right += counts.column(commonest.getKey()).size() == 1 ? commonest.getValue() : 0;
    }
    return (double) right / all;
  }
}
