package io.fdblens.ingester.label;

import static io.fdblens.ingester.label.Labelling.attempt;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.label.Labelling.Input;
import io.fdblens.ingester.label.Labelling.Row;
import io.fdblens.testing.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a labeler stores, and what a later one makes of it. */
class StoredNamesTest {
  private static final long DAY = TimeUnit.DAYS.toSeconds(1);

  private final Random random = new Random(8);

  @ParameterizedTest
  @ValueSource(strings = {"release-2", "record-layer", "file-system"})
  void aRestartedLabelerGivesTheSameIdsWithoutLearningAgain(String capture) {
    Labelling labelling = new Labelling().feed(Rows.recorded(capture), Labelling.PAGE);
    List<Input> inputs = labelling.rows.stream().map(Row::input).toList();
    List<List<Object>> before = inputs.stream().map(input -> ids(labelling, input)).toList();

    labelling.restart();

    assertThat(inputs.stream().map(input -> ids(labelling, input)).toList()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"release-2", "record-layer", "file-system"})
  void anySubsetOfTheNamesRestoresAndNoIdGetsAnotherMeaning(String capture) {
    Labelling whole = new Labelling().feed(Rows.recorded(capture), Labelling.PAGE);
    Map<String, StoredName> before = new HashMap<>(whole.names());
    List<StoredName> kept =
        before.values().stream()
            .filter(name -> name.kind().equals(StoredName.COUNTER) || random.nextInt(3) > 0)
            .toList();

    Labelling restored = new Labelling(Map.of(), kept).feed(Rows.recorded(capture), Labelling.PAGE);

    assertThat(restored.patterns()).containsExactlyInAnyOrderElementsOf(whole.patterns());
    assertThat(restored.shapes()).containsExactlyInAnyOrderElementsOf(whole.shapes());
    restored
        .names()
        .forEach(
            (id, name) -> assertThat(name.name()).isEqualTo(before.getOrDefault(id, name).name()));
  }

  @Test
  void theNamesOfSchemaOneKeepTheirIds() {
    StoredName old =
        new StoredName(StoredName.LABEL, 700, "/users/?", "/users", "", 0, "", 0, 0, "12 unknown");
    Labelling labelling = new Labelling(Map.of(), List.of(old));

    assertThat(labelling.get("/orders/1")).isGreaterThan(700);
    assertThat(labelling.name(StoredName.LABEL, 700)).isEqualTo(old);
  }

  @Test
  void namesInUseAreStoredAgainHourlyAndIdleOnesAreNot() {
    Labelling labelling = new Labelling().read(20, i -> (i % 2 == 0 ? "/users/" : "/orders/") + i);
    labelling.get("/users/1");
    assertThat(labelling.labeler.drainNames()).isEmpty();

    labelling.now += NameTracker.REPEAT_SECONDS;
    labelling.get("/users/1");

    assertThat(labelling.labeler.drainNames())
        .map(StoredName::name)
        .contains("/users/?", "get /users/?")
        .noneMatch(name -> name.contains("orders"));
  }

  @Test
  void renamingAnIdleNameSaysHowLongItHasBeenIdle() {
    Labelling labelling = new Labelling();
    int label = labelling.get("/people/alice/mail");
    labelling.names();
    labelling.now += 10 * DAY;
    labelling.restart();

    labelling.read(100, i -> "/people/" + RandomSchema.word(random, 8) + "/post");

    assertThat(labelling.name(StoredName.LABEL, label).name()).isEqualTo("/people/?/mail");
    assertThat(labelling.name(StoredName.LABEL, label).idleSeconds()).isEqualTo(10 * DAY);
  }

  @Test
  void textFromAKeyIsNotStoredAgainOnceItsRowsHaveExpired() {
    Labelling labelling = new Labelling().read(1, i -> "/people/alice/secret");
    labelling.now += 91 * DAY;
    labelling.names().clear();

    labelling.read(100, i -> "/people/" + RandomSchema.word(random, 8) + "/post");

    assertThat(labelling.names().toString())
        .contains("/people/?/post")
        .doesNotContain("alice", "secret", "616c696365", "736563726574");
  }

  @Test
  void manyNewNamesEndTheirBatch() {
    Labelling labelling = new Labelling();
    for (int i = 0; i < 2000 && !labelling.labeler.isFull(); i++) {
      labelling.label(
          attempt().get("/%c/%c/%c".formatted('g' + i % 20, 'g' + i / 20 % 20, 'g' + i / 400)));
    }

    assertThat(labelling.labeler.isFull()).isTrue();
    assertThat(labelling.labeler.drainNames().stream().mapToInt(StoredName::bytes).sum())
        .isLessThan(3 * NameTracker.BATCH_BYTES);
  }

  private static List<Object> ids(Labelling labelling, Input input) {
    LabelledAttempt labelled = labelling.labeler.label(input.attempt(), input.debugId());
    return List.of(
        labelled.shape,
        labelled.name,
        List.copyOf(labelled.eventLabels),
        List.copyOf(labelled.mutationLabels));
  }
}
