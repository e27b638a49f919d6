package io.fdblens.sandbox.grafana;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DashboardFilesTest {
  private static final String NAMES = "io.fdblens.sandbox.grafana.Dashboards#names";

  @ParameterizedTest
  @MethodSource(NAMES)
  void theShippedJsonIsBuiltFromItsSource(String name) throws IOException {
    Path shipped = Checkout.file("grafana/dashboards/" + name + ".json");
    String built = Dashboards.build(name).toPrettyString() + "\n";
    if (Boolean.getBoolean("update")) {
      Files.writeString(shipped, built);
    }
    assertThat(shipped).as("run this test with -Dupdate=true to rebuild it").hasContent(built);
    assertChartHasCopy("dashboards/" + name + ".json", built);
  }

  @Test
  void theChartHasTheAlertsAndNoOtherDashboards() throws IOException {
    assertChartHasCopy("alerts.yaml", Sources.text("grafana/provisioning/alerting/fdblens.yaml"));
    assertThat(Checkout.file("manifests/chart/files/dashboards").toFile().list())
        .as("delete the copy of a dashboard that was removed")
        .isSubsetOf(Dashboards.names().stream().map(name -> name + ".json").toList());
  }

  /** The chart holds copies, because Flux drops symbolic links. */
  private static void assertChartHasCopy(String file, String content) throws IOException {
    Path copy = Checkout.file("manifests/chart/files/" + file);
    if (Boolean.getBoolean("update")) {
      Files.writeString(copy, content);
    }
    assertThat(copy).as("run this class with -Dupdate=true to copy it").hasContent(content);
  }

  @Test
  @ExtendWith(Servers.class)
  void kubectlDeliversEveryDashboardAndTheAlerts(LocalKubernetes kubernetes) {
    String namespace = kubernetes.newNamespace();
    kubernetes.kubectl("apply", "-k", Checkout.file("grafana").toString(), "-n", namespace);
    assertThat(delivered(kubernetes, namespace, "grafana_dashboard"))
        .containsExactlyInAnyOrderElementsOf(
            Dashboards.names().stream()
                .map(name -> Sources.text("grafana/dashboards/" + name + ".json"))
                .toList());
    assertThat(delivered(kubernetes, namespace, "grafana_alert"))
        .containsExactly(Sources.text("grafana/provisioning/alerting/fdblens.yaml"));
  }

  private static List<String> delivered(
      LocalKubernetes kubernetes, String namespace, String label) {
    return kubernetes
        .client()
        .configMaps()
        .inNamespace(namespace)
        .withLabel(label, "1")
        .list()
        .getItems()
        .stream()
        .flatMap(map -> map.getData().values().stream())
        .toList();
  }

  @ParameterizedTest
  @MethodSource(NAMES)
  void everyPanelSaysWhatItMeansAndEveryLinkLeadsSomewhere(String name) {
    for (JsonNode panel : Dashboards.build(name).get("panels")) {
      assertThat(panel.path("description").asText()).endsWith(".");
      String sql = panel.at("/targets/0/rawSql").asText();
      for (String url : panel.findValuesAsText("url")) {
        // A finding's link takes its dashboard from the row, and is tested with real rows.
        for (String target : matches("^/d/fdblens-(\\w+)", url)) {
          assertThat(Dashboards.build(target).at("/templating/list").findValuesAsText("name"))
              .containsAll(matches("var-(\\w+)", url));
        }
        assertThat(Dashboards.build(name).at("/templating/list").findValuesAsText("name"))
            .containsAll(matches("(\\w+):queryparam", url));
        assertThat(matches(" AS (\\w+)", sql)).containsAll(matches("fields\\.(\\w+)", url));
      }
    }
  }

  /** Grafana gives a column with no width an even share of what is left, but at least minWidth. */
  @ParameterizedTest
  @MethodSource(NAMES)
  void everyTableFitsAWindowOf1440Pixels(String name) {
    for (JsonNode panel : Dashboards.build(name).get("panels")) {
      int needed = 0;
      for (JsonNode column : panel.at("/fieldConfig/overrides")) {
        Map<String, JsonNode> settings = new HashMap<>();
        column
            .get("properties")
            .forEach(one -> settings.put(one.get("id").asText(), one.get("value")));
        if (panel.get("type").asText().equals("table") && settings.containsKey("displayName")) {
          needed +=
              settings
                  .getOrDefault("custom.width", panel.at("/fieldConfig/defaults/custom/minWidth"))
                  .asInt();
        }
      }
      assertThat(needed)
          .as(panel.get("title").asText())
          .isLessThanOrEqualTo(panel.at("/gridPos/w").asInt() * 59 - 30);
    }
  }

  @Test
  void theDataSourceIsTheProvisionedOneByDefault() {
    JsonNode provisioned = Sources.yaml("grafana/provisioning/datasources/fdblens.yaml");
    assertThat(Dashboards.build("overview").at("/templating/list/0/current/value"))
        .isEqualTo(provisioned.at("/datasources/0/uid"));
  }

  @Test
  void theJsonFitsGrafanasPublishedTypesAndUnits() throws Exception {
    String npm = Servers.program("npm");
    if (!Files.exists(Checkout.file("grafana/check/node_modules"))) {
      run(npm, "ci");
    }
    assertThat(run(npm, "run", "check")).contains(Dashboards.names().size() + " dashboards fit");
  }

  private static String run(String... command) throws Exception {
    Process process =
        new ProcessBuilder(command)
            .directory(Checkout.file("grafana/check").toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
