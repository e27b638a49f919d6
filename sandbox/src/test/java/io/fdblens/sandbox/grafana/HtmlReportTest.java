package io.fdblens.sandbox.grafana;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.cli.Main;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** The pages, in a real browser. */
class HtmlReportTest {
  private static final String CUT_OFF =
      Sources.text("sandbox/src/test/resources/io/fdblens/sandbox/grafana/cut_off.js");

  @TempDir private static Path directory;
  private static ChromeDriver browser;
  private String url;

  @BeforeAll
  static void startBrowser() {
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.ALL);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Servers.program("chromium"))
            .addArguments(
                "--headless", "--disable-gpu", "--disable-quic", "--disable-component-update");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", logs);
    File driver = new File(Servers.program("chromedriver"));
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver).build(), options);
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void thePageAskedForNothingAndLoggedNoError() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    assertThat(
            browser.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
                .map(LogEntry::getMessage))
        .filteredOn(event -> event.contains("\"Network.requestWillBeSent\"") && event.contains(url))
        .hasSize(1);
  }

  @Test
  void theKeyboardLeadsFromTheVerdictToTheIdleAttempt() {
    open(Histories.recorded("releases"), "report");
    assertThat(find("main > :first-child h2").getText()).isEqualTo("Idle in transaction: checkout");
    assertThat(
            script(
                "return [...document.querySelectorAll('nav a')].filter(a => !document.querySelector(a.hash))"))
        .isEmpty();
    assertThat(script("return [...document.querySelectorAll('.example_id details')]"))
        .as("examples that do not open")
        .isEmpty();
    assertChartsAreDrawn();

    new Actions(browser).sendKeys(Keys.TAB, Keys.ENTER).perform();
    assertThat(find("dialog[open] h2").getText())
        .containsPattern("idle in the client for 60\\d ms");
    new Actions(browser).sendKeys(Keys.ESCAPE).perform();
    assertThat(browser.findElements(By.cssSelector("dialog[open]"))).isEmpty();

    find("#shapes summary").sendKeys(Keys.ENTER);
    assertThat(find("#shapes .command").getText())
        .endsWith("--shape '" + find("#shapes summary").getText() + "'");
    find("#findings .opener").click();
    assertThat(find("dialog[open] .idle").getText()).containsPattern("60\\d ms");
    assertNothingIsCutOff();

    String light = find("body").getCssValue("background-color");
    preferDark(true);
    assertThat(find("body").getCssValue("background-color")).isNotEqualTo(light);
    preferDark(false);
  }

  @Test
  void aGapIsLabelledAndPooledKeysDoNotLookLikeOne() {
    open("wrap", "report");
    assertChartsAreDrawn();
    assertThat(find("#load_over_time svg").getText()).contains("History lost");
    assertThat(find("#key_space .legend").getText()).contains("History lost");
    assertThat(find(".band.pooled code").getText()).startsWith("keys from ");
    assertThat(find(".band.pooled svg").getCssValue("fill"))
        .isNotEqualTo(find(".band:not(.pooled) svg").getCssValue("fill"));
    assertNothingIsCutOff();
  }

  @Test
  void oddKeysFitThePage() {
    open("tour", "report --top 1000");
    assertThat(find("#patterns").getText()).contains("<script>alert(");
    assertThat(browser.findElements(By.tagName("script"))).hasSize(3);
    assertNothingIsCutOff();
  }

  @Test
  void hostileTextStaysTextAndALongKeyCanBeCopied() {
    open(HostileHistory.cluster(), "report");
    assertThat(find("#verdict h2").getText()).contains(HostileHistory.KEY);
    assertThat(find("#key_space").getText()).contains(HostileHistory.TENANT);
    assertThat(browser.findElements(By.cssSelector("#hot_servers td.server")))
        .anyMatch(server -> server.getText().equals(HostileHistory.SCRIPT));
    find("#findings .opener").click();
    assertThat(find("dialog[open]").getText()).contains(HostileHistory.KEY, HostileHistory.TENANT);
    find("dialog[open] .opener").click();
    assertThat(
            script(
                "return [...document.querySelectorAll('dialog[open] h2')].map(h => h.textContent)"))
        .anyMatch(heading -> heading.toString().startsWith("--top committed"));
    assertThat(browser.findElements(By.tagName("script"))).hasSize(3);
    assertThat(browser.findElements(By.cssSelector("img, main i:not(.legend i)"))).isEmpty();
    assertNothingIsCutOff();

    List<String> commands =
        script("return [...document.querySelectorAll('.command')].map(code => code.textContent)")
            .stream()
            .map(Object::toString)
            .toList();
    List<List<String>> pasted = Run.arguments(new ScratchDirectory(directory), commands);
    assertThat(directory.resolve("made")).doesNotExist();
    assertThat(pasted).hasSameSizeAs(commands);
    List<String> values =
        pasted.stream()
            .distinct()
            .map(arguments -> Main.commandLine().parseArgs(arguments.toArray(String[]::new)))
            .flatMap(parsed -> parsed.subcommand().matchedOptions().stream())
            .flatMap(option -> option.originalStringValues().stream())
            .toList();
    assertThat(values).contains(HostileHistory.LONG_KEY, HostileHistory.TENANT, "--top");
  }

  @Test
  void aFailedGateIsTheHeadlineOfAComparison() {
    open(Histories.recorded("releases"), "compare --window 40s --at 1798912950");
    assertThat(find("main > :first-child h2").getText()).isEqualTo("Fail");
    assertThat(find("#terms").getText()).contains("Of the whole The change as a share");
    assertThat(find("main").getText()).doesNotContain("-0.0%");
    find("#slowest_attempts .opener").click();
    assertThat(find("dialog[open] h2").getText()).startsWith("checkout committed after 6");
    assertNothingIsCutOff();
  }

  @Test
  void oneAttemptHasAPageOfItsOwn() {
    open("release", "attempt P3EURvvERPN4o9vt");
    assertThat(find("main").getText()).contains("next_order_number failed", "/orders/hot/key");
    assertNothingIsCutOff();
    find("main .opener").click();
    assertThat(find("dialog[open] h2").getText()).startsWith("next_order_number committed");
  }

  private void open(String cluster, String command) {
    Run run = Run.on(cluster, command + " --format html");
    assertThat(run.error()).isEmpty();
    String name = cluster + "-" + command.replaceAll(" .*", "") + ".html";
    url = new ScratchDirectory(directory).write(name, run.output()).toUri().toString();
    resize(1280);
    browser.get(url);
  }

  private static void assertChartsAreDrawn() {
    List<WebElement> charts = browser.findElements(By.className("chart"));
    assertThat(charts).hasSize(6);
    for (WebElement chart : charts) {
      assertThat(
              chart.findElements(
                  By.cssSelector("path[fill^='#'], path[fill^='rgb'], rect[opacity]")))
          .hasSizeGreaterThan(1);
      new Actions(browser).moveToElement(chart).perform();
    }
  }

  /** Charts follow a new width a moment later. */
  private static void assertNothingIsCutOff() {
    for (int width : List.of(1280, 1024, 390)) {
      resize(width);
      Awaitility.await()
          .pollInSameThread()
          .pollDelay(Duration.ZERO)
          .untilAsserted(() -> assertThat(script(CUT_OFF)).as("at %d px", width).isEmpty());
    }
  }

  private static void resize(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  private static void preferDark(boolean dark) {
    Map<String, String> scheme =
        Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light");
    browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(scheme)));
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static List<?> script(String source) {
    return (List<?>) browser.executeScript(source);
  }
}
