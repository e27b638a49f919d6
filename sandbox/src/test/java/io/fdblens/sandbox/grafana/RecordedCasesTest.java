package io.fdblens.sandbox.grafana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Captures of real clusters. Each truth file says what was planted, and has the true counts. */
class RecordedCasesTest {
  private static final Map<String, List<JsonNode>> FINDINGS = new ConcurrentHashMap<>();

  /** The last two columns are patterns that the subject, and the evidence or advice, must hold. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          record-layer      | Large scans          | "acme".*records \\(2\\) .. all within | 93% of all bytes read.*searchNotes
          record-layer      | Contended range      | "initech".*records \\(3, 7\\)         | loser is reserveStock
          record-layer      | Many reads in series | invoice                             | ^100% .* up to 31
          record-layer-busy | Large scans          | "acme".*records \\(2\\) .. all within | searchNotes
          record-layer-busy | Contended range      | "initech".*records \\(3, 7\\)         | loser is reserveStock
          record-layer-busy | Many reads in series | invoice                             | ^100%
          file-system       | Contended range      | A\\\\x02(\\\\x00){7}I                   | atomic operation
          file-system       | Large scans          | A\\\\x03(\\\\x00){7}D .. all within     | 96% of all bytes read
          file-system       | Hot key              | A\\\\x01(\\\\x00){7}I                   | of all reads
          tenants           | Contended range      | ^acme: .*next_invoice               | createInvoice
          releases          | Idle in transaction  | checkout                            | idle in the client for 60\\d ms
          releases          | Large scans          | ledger \\(4242\\) .. all within       | 3.1 MB
          releases          | Large values         | sessions                            | 20 kB on average, by login
          queue             | Contended range      | ^\\("jobs", "pending"\\)$             | 52% of all commits.*head of the queue
          append            | Contended range      | ^\\("journal"                        | versionstamp instead
          append            | Contended range      | ^\\("ledger"                         | versionstamp instead
          throttle          | Slow read versions   | get \\("bulk", \\?\\)                  | throttled tag
          lock              | Contended range      | \\("locks", "schema"\\)               | winner is write_conflict \\("locks", "schema"\\)
          lock              | Hot atomic counter   | \\("stats", "saves"\\)                | about 40 a second
          mapped            | Contended range      | \\("rec", "r1"\\) .. all within       | only reads this range
          export            | Long transactions    | mail                                | 1007 transaction_too_old
          """)
  void whatWasPlantedIsAmongTheFirstThreeFindings(
      String capture, String finding, String subject, String explanation) {
    assertThat(findings(capture).stream().limit(3))
        .anySatisfy(
            row -> {
              assertThat(row.get("finding").asText()).isEqualTo(finding);
              assertThat(row.get("subject").asText()).containsPattern(subject);
              assertThat(row.get("evidence").asText() + " " + row.get("advice").asText())
                  .containsPattern(explanation);
            });
  }

  /** The count is that of the rows above, and for the Record Layer one more for opening stores. */
  @ParameterizedTest
  @CsvSource({
    "record-layer, 4",
    "record-layer-busy, 4",
    "file-system, 3",
    "tenants, 1",
    "releases, 3",
    "queue, 1",
    "append, 2",
    "throttle, 1",
    "lock, 2",
    "mapped, 1",
    "export, 1",
    "directories, 0"
  })
  void nothingElseIsFound(String capture, int count) {
    assertThat(findings(capture)).hasSize(count);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          releases     | 0 | attempts  | name    | checkout
          releases     | 1 | keys      | pattern | shop/ledger (?)
          record-layer | 0 | conflicts | pattern | records of type 3 (?)
          throttle     | 0 | attempts  | shape   | get ("bulk", ?)
          """)
  void aFindingLeadsToWhatItIsAbout(
      String capture, int place, String dashboard, String filter, String value) {
    JsonNode finding = findings(capture).get(place);
    assertThat(finding.get("page").asText()).isEqualTo(dashboard);
    assertThat(finding.get("filter_name").asText()).isEqualTo(filter);
    assertThat(HexFormat.of().parseHex(finding.get("filter_hex").asText()))
        .asString()
        .startsWith(value);
  }

  @Test
  void openingStoresIsAThirdOfTheRecordLayersReads() {
    JsonNode last = findings("record-layer").get(3);
    assertThat(last.get("severity").asText()).isEqualTo("low");
    assertThat(last.get("evidence").asText()).matches("3[56]% of all reads are of store headers.*");
  }

  @Test
  void aQueuesContentionIsHighAndAnIncidentIsDated() {
    assertThat(findings("queue").get(0).get("severity").asText()).isEqualTo("high");
    // Its fourth phase began at 18:02:30, and its fifth 40 s later.
    assertThat(findings("releases").stream().map(row -> row.get("during").asText()))
        .containsExactly(
            "since 2027-01-02 18:02:30", "since 2027-01-02 18:03:10", "since 2027-01-02 18:02:30");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1798912870 | 0 | pass | were compared
          1798912910 | 0 | pass | were compared
          1798912950 | 1 | fail | (?s)worse: written bytes .* in login.*worse: p99 duration went from 3\\d ms to [56]\\d\\d ms in checkout
          1798912990 | 1 | fail | worse: read bytes .* in statement
          """)
  void theGateFailsTheBadReleasesAlone(long at, int exit, String verdict, String reasons) {
    Run run =
        Run.on(
            Histories.recorded("releases"), "compare --window 40s --fail-on-regression --at " + at);
    assertThat(run.exit()).as(run.error()).isEqualTo(exit);
    assertThat(run.output()).startsWith("Verdict: " + verdict + "\n").containsPattern(reasons);
  }

  @Test
  void aShapeIsFollowedAcrossARenamedKey() {
    Histories.recorded("releases");
    assertThat(
            Histories.query(
                """
                SELECT verdict, became FROM shape_changes(
                  cluster = 'releases', since = 1798912870, until = 1798912950, at = 1798912910, filters = map())
                WHERE measure = 'load' AND subject LIKE '%flags%'"""))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.get("became").asText()).contains("flags_v2");
              assertThat(row.get("verdict").asText()).isNotIn("worse", "new", "gone");
            });
  }

  @Test
  void theDefaultWindowHoldsAllOfACapture() {
    assertThat(Screen.of(Histories.recorded("throttle")).sum("overview: Operations", "sampled"))
        .isEqualTo(646);
  }

  @Test
  void tenantsAreRankedAndFiltered() {
    Screen screen = Screen.of(Histories.recorded("tenants"));
    assertThat(screen.texts("overview: tenant", "tenant")).hasSizeGreaterThanOrEqualTo(30);
    assertThat(screen.texts("overview: Tenants by Load", "tenant")).startsWith("acme");
    String other = screen.texts("overview: Tenants by Load", "tenant").get(1);
    assertThat(screen.choosing("tenant", other).rows("overview: Findings")).isEmpty();
    JsonNode report =
        Run.on("tenants", "report --format json --tenant acme --name createInvoice").json();
    JsonNode truth = Sources.yaml("captures/tenants.truth.json").get("counters");
    assertThat(report.at("/names/0/estimate").asDouble())
        .isCloseTo(truth.get("createInvoice.acme.attempts").asDouble(), withinPercentage(7));
    assertThat(report.get("tenants").findValuesAsText("tenant")).containsExactly("acme");
    assertThat(report.get("hot_reads").findValuesAsText("key_text"))
        .isNotEmpty()
        .allMatch(key -> key.startsWith("acme: "));
  }

  @Test
  void aScanCountsOnceInRankings() {
    Screen screen = Screen.of(Histories.recorded("record-layer")).choosing("name", "searchNotes");
    int attempts = screen.rows("overview: Transactions by Load").get(0).get("sampled").asInt();
    assertThat(screen.rows("keys: Scans by bytes").get(0).get("sampled").asLong())
        .isEqualTo(attempts);
    assertThat(
            screen
                .choosing("pattern", "records of type 2")
                .sum("overview: Patterns by Load", "sampled"))
        .isEqualTo(attempts);
  }

  @Test
  void ratesAreTheApplications() {
    JsonNode truth = Sources.yaml("captures/contention.truth.json");
    double seconds = truth.get("end").asDouble() - truth.get("start").asDouble();
    JsonNode range =
        Screen.of(Histories.recorded("contention")).rows("conflicts: Contended ranges").get(0);
    assertThat(range.get("rate").asDouble())
        .isCloseTo(
            truth.at("/conflicts_by_range_begin").get("/orders/hot/key").asDouble() / seconds,
            withinPercentage(10));
    for (String wrapped : List.of(Histories.recorded("wrap-2"), "wrap")) {
      assertThat(Screen.of(wrapped).sum("overview: Attempts", "attempt_rate"))
          .isCloseTo(540, withinPercentage(10));
    }
    Instant end = Histories.END;
    Screen hour = Screen.RELEASE.between(end.minusSeconds(3600), end);
    assertThat(hour.sum("overview: Operations", "load")).isCloseTo(4.13, withinPercentage(10));
    assertThat(hour.texts("overview: Status", "message").get(0))
        .startsWith("History covers 201 of the 3600 seconds");
  }

  private static List<JsonNode> findings(String capture) {
    return FINDINGS.computeIfAbsent(
        capture, name -> Screen.of(Histories.recorded(name)).rows("overview: Findings"));
  }
}
