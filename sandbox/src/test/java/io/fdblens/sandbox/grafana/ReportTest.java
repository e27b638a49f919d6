package io.fdblens.sandbox.grafana;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.Scratch;
import io.fdblens.sandbox.Servers;
import io.fdblens.testing.Roles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

class ReportTest {
  private static final String SCRIPT = "<script>alert(1)</script>";

  @Test
  void thePackagedCommandReportsOnACaptureAndLeavesNothingBehind(@TempDir Path directory)
      throws Exception {
    Histories.dashboard();
    Scratch scratch = new Scratch(directory);
    Path temporary = scratch.directory("tmp").path();
    String text =
        scratch.run(
            Map.of("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary),
            List.of(
                Checkout.command().toString(),
                "report",
                "--capture",
                Histories.capture("release-2").toString()));
    assertThat(text)
        .contains(
            "2027-01-02 09:41:40 to 2027-01-02 09:45:10 UTC",
            "Sampled 74,253",
            "Hot atomic counter")
        .containsPattern(
            "Contended ranges\n.*\n.* shop/inventory \\(\"sku\", 1\\)\n.* /orders/hot/key\n")
        .doesNotContain("SECRET");
    try (var left = Files.list(temporary)) {
      assertThat(left).noneMatch(file -> file.getFileName().toString().startsWith("fdblens"));
    }
  }

  @Test
  void theDashboardRoleGetsTheDashboardsAnswers(@TempDir Path directory) throws Exception {
    String url = Histories.endpoint(Roles.DASHBOARD).url();
    Scratch scratch = new Scratch(directory);
    scratch.run(
        Map.of("CLICKHOUSE_USER", Roles.DASHBOARD),
        List.of(
            Checkout.command().toString(),
            "report",
            "--clickhouse",
            url,
            "--cluster-name",
            "release",
            "--since",
            "2027-01-02 09:43:25",
            "--datacenter",
            "dc-east",
            "--top",
            "3",
            "--format",
            "json",
            "-o",
            "report.json"));
    JsonNode report = Sources.JSON.readTree(scratch.read("report.json"));
    Screen screen =
        Screen.RELEASE.between(Histories.RELEASE, Histories.END).choosing("datacenter", "dc-east");
    assertThat(report.get("patterns").findValuesAsText("sampled"))
        .isEqualTo(screen.texts("overview: Patterns by Load", "sampled").subList(0, 3));
    assertThat(report.at("/contended_ranges/0/key_text").asText()).isEqualTo("/orders/hot/key");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nobody  | report | choose a cluster
          release | report --since yesterday                    | is not a time
          release | report --since 1h --until 2h                | --since must be before --until
          release | report --top 0                              | --top must be between
          release | report --capture a.gz                       | either --clickhouse or a source
          release | compare --at 1h --window 10                 | is not a duration
          """)
  void badUsageGetsOneLine(String cluster, String arguments, String message) {
    Run run = Run.on(cluster, arguments);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.error()).hasLineCount(1).contains(message);
  }

  @Test
  void thePageDrawsItsChartsOfflineAndShowsKeysAsText(@TempDir Path directory) {
    ChromeDriver browser = browser();
    try {
      for (String cluster : List.of("release", "wrap", "tour")) {
        String page = Run.on(cluster, "report --format html --top 1000").output();
        String url = new Scratch(directory).write(cluster + ".html", page).toUri().toString();
        browser.manage().logs().get(LogType.PERFORMANCE);
        browser.get(url);
        List<WebElement> charts = browser.findElements(By.className("chart"));
        assertThat(charts).hasSize(5);
        for (WebElement chart : charts) {
          assertThat(
                  chart.findElements(By.cssSelector("svg path[fill^='#'], svg path[fill^='rgb']")))
              .hasSizeGreaterThan(3);
          new Actions(browser).moveToElement(chart).perform();
        }
        assertThat(
                browser.findElements(By.cssSelector("#load_over_time path[fill='rgb(214,69,61)']")))
            .as("red regions")
            .hasSize(cluster.equals("wrap") ? 1 : 0);
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
        assertThat(
                browser.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
                    .map(LogEntry::getMessage))
            .filteredOn(
                event -> event.contains("\"Network.requestWillBeSent\"") && event.contains(url))
            .hasSize(1);
      }
      assertThat(browser.findElement(By.id("patterns")).getText()).contains("<script>alert(");
      assertThat(browser.findElements(By.tagName("script"))).hasSize(2);

      // The tour reads that key only once, which is not hot.
      Histories.invent(
          "hot-script",
          capture ->
              capture
                  .settings(1, 1, 100_000_000)
                  .flush(20, Collections.nCopies(5, capture.attempt(10).get(SCRIPT))));
      String page = Run.on("hot-script", "report --format html").output();
      browser.get(new Scratch(directory).write("hot-script.html", page).toUri().toString());
      assertThat(browser.findElement(By.id("hot_reads")).getText()).contains(SCRIPT);
      assertThat(browser.findElements(By.tagName("script"))).hasSize(2);
    } finally {
      browser.quit();
    }
  }

  private static ChromeDriver browser() {
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.ALL);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Servers.program("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-component-update",
                "--window-size=1360,1000");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", logs);
    File driver = new File(Servers.program("chromedriver"));
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(driver).build(), options);
  }
}
