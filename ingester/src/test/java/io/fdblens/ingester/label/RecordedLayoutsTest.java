package io.fdblens.ingester.label;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.label.Labelling.Row;
import io.fdblens.testing.Rows;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real applications' keys, with no configuration. The answers are those of the truth files. */
class RecordedLayoutsTest {
  private static final String OPENING = "index state, %s, store header";

  @ParameterizedTest
  @ValueSource(ints = {50, 2000})
  void theRecordLayerReadsByName(int pageSize) {
    Labelling labelling = of("record-layer", pageSize);

    assertThat(labelling.patterns())
        .contains(
            "store header",
            "index state",
            "records of type 1 (?)",
            "records of type 2 (?)",
            "records of type 3 (?)",
            "index order_by_status",
            "index account_rank secondary data",
            "index order_by_total build",
            "index order_by_total built ranges");
    assertThat(labelling.prefixes().stream().filter(prefix -> prefix.startsWith("crm (")))
        .hasSize(12)
        .contains("crm (\"acme\", 26)");
    assertThat(labelling.shapes()).hasSizeLessThanOrEqualTo(pageSize == 2000 ? 20 : 25);
  }

  @Test
  void loadingARecordIsOneShapeInAllStoresAndAScanIsAnother() {
    Labelling labelling = of("record-layer", 2000);

    assertThat(named(labelling, "getOrder").map(labelling::shape).distinct())
        .containsExactly("get_range " + OPENING.formatted("records of type 2 (?)"));
    assertThat(named(labelling, "searchNotes").map(labelling::shape).distinct())
        .containsExactly("get_range " + OPENING.formatted("records of type 2"));
  }

  @Test
  void theFetchesOfAScanAreJoinedAndReadsInSeriesAreNot() {
    Labelling labelling = of("record-layer", 2000);

    assertThat(named(labelling, "searchNotes"))
        .isNotEmpty()
        .allSatisfy(
            row -> {
              assertThat(row.labels()).hasSizeGreaterThan(10);
              assertThat(scans(row))
                  .as("the header, the index states and the records")
                  .isEqualTo(3);
            });
    assertThat(named(labelling, "invoice"))
        .isNotEmpty()
        .allSatisfy(row -> assertThat(scans(row)).isEqualTo(row.labels().size()));
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 2000})
  void aFileSystemsTagsAreFoundBetweenItsInodes(int pageSize) {
    Labelling labelling = of("file-system", pageSize);

    assertThat(labelling.patterns())
        .hasSizeBetween(7, 12)
        .allMatch(pattern -> pattern.startsWith("myjfs\\xfd"))
        .map(pattern -> pattern.substring("myjfs\\xfd".length()))
        .contains("A?I", "A?D?", "A?C?", "CusedSpace", "CtotalInodes", "D?")
        .anyMatch(pattern -> pattern.startsWith("A?X"));
    assertThat(labelling.rows).allMatch(row -> row.wideClears() == 0);
  }

  @Test
  void documentDatabasesShareTheirNumberedSubspacesAndARevisionIsAnId() {
    Labelling labelling = of("documents", 2000);

    assertThat(labelling.patterns())
        .contains(
            "couchdb (15, ?, 17, b\"doc_count\")",
            "couchdb (15, ?, 18, ?)",
            "couchdb (15, ?, 19, ?)",
            "couchdb (15, ?, 20, ?, true, ?, ?)",
            "couchdb (15, ?, 21, ?, ?, ?, ?)");
    assertThat(labelling.prefixes()).filteredOn(p -> p.startsWith("couchdb (15, ")).hasSize(14);
    assertThat(named(labelling, "open_doc").map(labelling::shape).distinct())
        .as("one for each kind of document id")
        .hasSize(3);
  }

  @Test
  void aMailServersKindsOfTransactionAreToldApart() {
    Labelling labelling = of("mail", 2000);

    assertThat(labelling.patterns())
        .contains("p?\\x00\\x06?", "l?\\x00?", "d\\x01?", "d\\x05?", "t?", "e?", "q?");
    assertThat(labelling.shapes()).as("seven kinds, one over two collections").hasSize(8);
  }

  @Test
  void aTupleIsReadAfterABinaryPrefixAndEachCollectionIsAPlace() {
    Labelling labelling = of("collections", 2000);

    assertThat(labelling.patterns())
        .contains("data?(?, ?)", "idx?(\"skey\", \"kvs\", \"name\", 2, ?, ?, ?)");
    assertThat(labelling.prefixes()).filteredOn(p -> p.startsWith("data\\x00")).hasSize(24);
    assertThat(labelling.shapes()).hasSize(3);
  }

  @Test
  void aReadThroughAKeySelectorBelongsToTheKeysThatItReads() {
    assertThat(of("append", 2000).shapes())
        .containsExactlyInAnyOrder(
            "get_range (\"ledger\"); set (\"ledger\", ?)",
            "get_range (\"journal\"); set (\"journal\", ?)");
  }

  @Test
  void aCommitOfConflictRangesAloneHasThemAsItsShape() {
    assertThat(of("lock", 2000).shapes()).contains("write_conflict (\"locks\", \"schema\")");
  }

  @Test
  void theShopKeepsItsNames() {
    assertThat(of("release-2", 2000).patterns())
        .containsExactlyInAnyOrder(
            "/users/?",
            "/users/hot/key",
            "/users/warm/key",
            "/config/flags",
            "/stats/orders",
            "/orders/hot/key",
            "/sessions/?",
            "/events/?",
            "shop/inventory",
            "shop/inventory (\"sku\", ?)",
            "shop/orders (?)",
            "shop/orders (?, ?)",
            "(directory metadata)");
  }

  private static Labelling of(String capture, int pageSize) {
    return new Labelling().feed(Rows.recorded(capture), pageSize);
  }

  private static Stream<Row> named(Labelling labelling, String name) {
    return labelling.rows.stream().filter(row -> labelling.transaction(row).equals(name));
  }

  private static long scans(Row row) {
    List<Event> events = row.input().attempt().events();
    return IntStream.range(0, events.size())
        .filter(i -> events.get(i).type().readsRange() && row.firstFetch().get(i) == i)
        .count();
  }
}
