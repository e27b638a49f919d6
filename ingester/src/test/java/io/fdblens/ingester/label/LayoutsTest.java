package io.fdblens.ingester.label;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import io.fdblens.ingester.label.Labelling.Input;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The layouts of layouts.txt, in a small capture, a large one and a quiet live cluster. */
class LayoutsTest {
  record Table(int weight, String key, Pattern expected) {}

  record Layout(String name, List<Table> tables) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** A quiet cluster is not judged on its first minute, when there is little to learn from. */
  record Traffic(int attempts, int inPage, int unjudged) {}

  static final List<Traffic> TRAFFIC =
      List.of(new Traffic(400, 400, 0), new Traffic(6000, 2000, 0), new Traffic(3000, 20, 600));

  static List<Layout> layouts() throws IOException {
    List<Layout> layouts = new ArrayList<>();
    for (String line :
        Resources.readLines(Resources.getResource(LayoutsTest.class, "layouts.txt"), UTF_8)) {
      List<String> fields = Splitter.on(" ~ ").trimResults().splitToList(line);
      if (fields.size() == 3) {
        String expected =
            Pattern.quote(fields.get(2)).replace("*", "\\E[\\w.-]+\\Q").replace(" or ", "\\E|\\Q");
        layouts
            .get(layouts.size() - 1)
            .tables
            .add(
                new Table(
                    Integer.parseInt(fields.get(0)), fields.get(1), Pattern.compile(expected)));
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        layouts.add(new Layout(line, new ArrayList<>()));
      }
    }
    return layouts;
  }

  static Stream<Arguments> cases() throws IOException {
    return layouts().stream()
        .flatMap(layout -> TRAFFIC.stream().map(traffic -> Arguments.of(layout, traffic)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void keysGetThePatternsThatTheirAuthorWouldWrite(Layout layout, Traffic traffic) {
    Map<String, Integer> wrong = wrongPatterns(layout, traffic, 1);

    assertThat(wrong.values().stream().mapToInt(count -> count).sum())
        .as("%s", wrong)
        .isLessThanOrEqualTo((traffic.attempts - traffic.unjudged) / 20);
  }

  /** How many accesses have each pattern that is not their table's. */
  static Map<String, Integer> wrongPatterns(Layout layout, Traffic traffic, int seed) {
    List<Table> weighted = new ArrayList<>();
    layout.tables.forEach(table -> weighted.addAll(Collections.nCopies(table.weight, table)));
    List<Table> tables =
        new Random(seed)
            .ints(traffic.attempts, 0, weighted.size())
            .mapToObj(weighted::get)
            .toList();
    KeyMaker keys = new KeyMaker(seed);
    List<Input> inputs =
        tables.stream()
            .map(table -> Input.of(Labelling.attempt().get(keys.key(table.key), 0, 0)))
            .toList();

    List<StoredName> labels =
        Labelling.withoutDirectories().feed(inputs, traffic.inPage).labels().toList();

    Map<String, Integer> wrong = new TreeMap<>();
    for (int i = traffic.unjudged; i < labels.size(); i++) {
      if (!tables.get(i).expected.matcher(labels.get(i).name()).matches()) {
        wrong.merge(labels.get(i).name(), 1, Integer::sum);
      }
    }
    return wrong;
  }
}
