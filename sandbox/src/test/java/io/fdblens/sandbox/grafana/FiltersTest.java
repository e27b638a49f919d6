package io.fdblens.sandbox.grafana;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.cli.filter.FilterResolver;
import io.fdblens.cli.filter.FilterValues;
import io.fdblens.cli.filter.ResolvedFilters;
import io.fdblens.sandbox.ScratchDirectory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiltersTest {
  /** One hot row of each kind of layout. Its bytes come from the view, and its text is pasted. */
  @ParameterizedTest
  @CsvSource({
    "releases, Hot scanned ranges",
    "record-layer, Hot write keys",
    "file-system, Hot scanned ranges",
    "tenants, Hot read keys",
    "append, Hot scanned ranges"
  })
  void aPrintedKeyFindsItsOwnRow(String capture, String panel) {
    Screen screen = Screen.of(Histories.recorded(capture));
    String printed = screen.texts("keys: " + panel, "key_text").get(0);
    ResolvedFilters filters = resolve(capture, "key", printed);
    assertThat(filters.warnings()).isEmpty();
    String tenant = filters.applied().getOrDefault("tenant", List.of("(none)")).get(0);
    assertThat(
            screen
                .typing("key", filters.applied().get("key").get(0))
                .choosing("tenant", tenant)
                .texts("keys: " + panel, "key_text"))
        .startsWith(printed);
  }

  @Test
  void aDirectoryMeansOtherBytesInEachTenant() {
    Histories.invent(
        "two-tenants",
        capture -> {
          capture.settings(1, 1, 100_000_000);
          capture.tenant("a", 1).directory("orders", "\\x15\\x07");
          capture.tenant("b", 2).directory("orders", "\\x15\\x09").directory("users", "\\x15\\x07");
          capture.flush(
              20,
              List.of(
                  capture.attempt(10).tenant("a", 1).get("\\x15\\x07\\x15\\x01"),
                  capture.attempt(10).tenant("b", 2).get("\\x15\\x07\\x15\\x01"),
                  capture.attempt(10).tenant("b", 2).get("\\x15\\x09\\x15\\x01")));
        });
    assertThat(resolve("two-tenants", "key", "b: orders (1)").applied())
        .isEqualTo(Map.of("tenant", List.of("b"), "key", List.of("\\x15\\x09\\x15\\x01")));
    assertThat(resolve("two-tenants", "key", "users").shown())
        .isEqualTo(Map.of("tenant", List.of("b"), "key", List.of("users")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          release      | shop             | shop/inventory;shop/orders
          release      | shop/            | shop/inventory;shop/orders
          release      | shop/inv         |
          release      | /users/          | /users/ (unknown)
          record-layer | crm ("acme")     | crm ("acme", 26)
          record-layer | crm ("acme", 2)  |
          """)
  void aPrefixTakesInThoseBelowIt(String cluster, String typed, String prefixes) {
    Screen screen =
        cluster.equals("release") ? Screen.RELEASE : Screen.of(Histories.recorded(cluster));
    assertThat(screen.choosing("prefix", typed).texts("overview: Prefixes by Load", "prefix"))
        .containsExactlyInAnyOrder(prefixes == null ? new String[0] : prefixes.split(";"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          name    | chekout                | The nearest are: checkout
          prefix  | inventory              | The nearest are: shop/inventory
          pattern | /users/17              | The nearest are: '/users/?'
          shape   | checkout               | It is a value of --name.
          key     | shop/inventry ("sku", 1) | The nearest are: 'shop/inventory ("sku", 1)'
          """)
  void aValueThatMatchesNothingListsTheNearest(String filter, String typed, String hint) {
    assertThat(resolve("release", filter, typed).warnings())
        .singleElement()
        .asString()
        .contains(hint);
  }

  @Test
  void aReportOnOneKeySaysWhoUsesItAndLeavesOutTotals() {
    JsonNode report = Run.on("release", "report --format json --key /orders/hot/key").json();
    assertThat(report.has("operations")).isFalse();
    assertThat(report.get("findings").findValuesAsText("subject"))
        .containsExactly("/orders/hot/key");
    // Every attempt of this name reads the key once, and 903 of the 1,470 lose it.
    assertThat(report.get("key_users").findValuesAsText("transaction"))
        .containsOnly("next_order_number");
    assertThat(report.get("key_users").findValuesAsText("sampled")).containsExactly("1470", "567");
    assertThat(report.get("conflict_pairs").findValuesAsText("commonest_key"))
        .containsExactly("/orders/hot/key", "/orders/hot/key");
  }

  @Test
  void hostileTextStaysTextInTheTerminalAndInCommands(@TempDir Path directory) {
    Run report = Run.on(HostileHistory.cluster(), "report");
    Run attempt =
        Run.pasted(
            report.commands().stream()
                .filter(one -> one.contains(" attempt "))
                .findFirst()
                .orElseThrow());
    for (Run run : List.of(report, attempt)) {
      assertThat(run.output())
          .contains(HostileHistory.KEY)
          .doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
      Run.arguments(new ScratchDirectory(directory), run.commands());
      assertThat(directory.resolve("made")).doesNotExist();
    }
    // Of the 120 accesses, the 30 reads outside the tenant are on the server with the odd address.
    String server = Pattern.quote(HostileHistory.SCRIPT);
    assertThat(report.output())
        .containsPattern("Hot servers\n(.+\n)+ +25.0% .* 30 .*  " + server)
        .containsPattern("Hot shards\n(.+\n)+ +Servers  " + server);
    String printed = HostileHistory.TENANT + ": " + HostileHistory.KEY;
    assertThat(Run.arguments(new ScratchDirectory(directory), attempt.commands()).get(1))
        .endsWith("--key", printed);
    assertThat(resolve("hostile", "key", printed).applied())
        .isEqualTo(
            Map.of("tenant", List.of(HostileHistory.TENANT), "key", List.of(HostileHistory.KEY)));
  }

  private static ResolvedFilters resolve(String cluster, String filter, String typed) {
    Screen whole = Screen.of(cluster);
    return FilterResolver.resolve(
        new FilterValues(Histories.dashboard(), cluster, whole.from(), whole.to()),
        Map.of(filter, List.of(typed)));
  }
}
