package io.fdblens.sandbox.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fdblens.core.spec.YamlDocument;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.status.Assessment;
import io.fdblens.operator.status.CheckResult;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.Helm;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.manifests.CrdGenerator;
import io.fdblens.sandbox.manifests.ManifestsCommand;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The chart, the Kustomize base and the examples, with no cluster. */
class ManifestsTest {
  @TempDir Path dir;

  private String template(String settings) {
    Servers.program("helm");
    return Helm.template(new ScratchDirectory(dir), settings);
  }

  private static List<JsonNode> objects(String yaml) {
    return YamlDocument.readAll(new ByteArrayInputStream(yaml.getBytes(UTF_8)), "output").stream()
        .<JsonNode>map(document -> new ObjectMapper().valueToTree(document.content()))
        .toList();
  }

  private static List<JsonNode> ofKind(String kind, String yaml) {
    return objects(yaml).stream()
        .filter(object -> object.get("kind").asText().equals(kind))
        .toList();
  }

  @Test
  void theKustomizeBaseIsWhatTheChartRenders() throws IOException {
    assertThat(objects(Files.readString(Checkout.file(ManifestsCommand.BASE_FILE))))
        .as("stale; run ./fdblens manifests")
        .isEqualTo(objects(template("")));
  }

  @Test
  void theCommittedCrdIsWhatTheJavaRecordsGive() {
    for (String file : ManifestsCommand.CRD_FILES) {
      assertThat(Checkout.file(file))
          .as("stale; run ./fdblens manifests")
          .hasContent(CrdGenerator.crd());
    }
  }

  @Test
  void theCrdFitsClientSideApplyWithRoomToGrow() {
    assertThat(CrdGenerator.crd().length()).isLessThan(262_144 / 4);
  }

  @Test
  void theChartNamesTheImageThatThisBuildMakes() throws IOException {
    String image =
        ofKind("Deployment", template(""))
            .get(0)
            .at("/spec/template/spec/containers/0/image")
            .asText();
    assertThat(Files.readString(Checkout.file("pom.xml")))
        .containsPattern(
            "<artifactId>fdblens</artifactId>\\s*<version>" + image.replace("fdblens:", "") + "<");
  }

  @Test
  void anOverlayRenamesTheIngestersImageWithTheOperators() {
    ScratchDirectory scratch = new ScratchDirectory(dir);
    scratch.write(
        "kustomization.yaml",
        "{resources: ['%s'], images: [{name: fdblens, newName: example.com/fdblens, newTag: v9}]}"
            .formatted(dir.relativize(Checkout.file("manifests/base"))));
    JsonNode container =
        ofKind("Deployment", scratch.run(Servers.program("kubectl"), "kustomize", "."))
            .get(0)
            .at("/spec/template/spec/containers/0");
    assertThat(container.get("image").asText())
        .isEqualTo(container.at("/env/0/value").asText())
        .isEqualTo("example.com/fdblens:v9");
  }

  /** helm upgrade --reuse-values leaves out the values that the installed chart did not have. */
  @Test
  void theChartRendersWithoutTheValuesThatAreNewerThanTheLastRelease() {
    String unset =
        "image.pullPolicy=null,clientVersions=null,defaults=null,schemaLogin=null,networkPolicy=null,prometheusRule=null";
    assertThat(objects(template(unset))).isEqualTo(objects(template("")));
  }

  @Test
  void monitorsAreAnOption() {
    assertThat(ofKind("PodMonitor", template(""))).isEmpty();
    assertThat(ofKind("PodMonitor", template("podMonitors.enabled=true,watchNamespaces={a,b}")))
        .extracting(monitor -> monitor.at("/spec/namespaceSelector/matchNames").toString())
        .containsExactly("[\"a\",\"b\"]", "[\"fdblens-system\"]");
  }

  @Test
  void thePrometheusRulesFireOnTheirFaultsAndOnNothingElse() throws IOException {
    assertThat(ofKind("PrometheusRule", template(""))).isEmpty();
    JsonNode rule = ofKind("PrometheusRule", template("prometheusRule.enabled=true")).get(0);
    ScratchDirectory scratch = new ScratchDirectory(dir);
    scratch.write("rules.yaml", rule.get("spec").toString());
    Path cases =
        scratch.write(
            "cases.yaml",
            Resources.toString(
                Resources.getResource(ManifestsTest.class, "prometheus-rules-test.yaml"), UTF_8));

    assertThat(
            scratch.run(
                Map.of(), List.of(Servers.program("promtool"), "test", "rules", cases.toString())))
        .contains("SUCCESS");
  }

  @Test
  void dashboardsAndAlertsArriveUnchangedByEitherWay() throws IOException {
    String overview = Files.readString(Checkout.file("grafana/dashboards/overview.json"));
    String alerts = Files.readString(Checkout.file("grafana/provisioning/alerting/fdblens.yaml"));
    String both = "grafana.dashboards=true,grafana.alerts=true";
    assertThat(ofKind("ConfigMap", template(""))).isEmpty();
    assertThat(ofKind("ConfigMap", template(both)))
        .extracting(map -> map.get("data").elements().next().asText())
        .contains(overview, alerts);

    String forOperator = template(both + ",grafana.delivery=operator");
    assertThat(ofKind("GrafanaDashboard", forOperator))
        .extracting(dashboard -> dashboard.at("/spec/json").asText())
        .contains(overview);
    assertThat(ofKind("GrafanaAlertRuleGroup", forOperator).get(0).at("/spec/rules"))
        .isEqualTo(objects(alerts).get(0).at("/groups/0/rules"));
  }

  @ParameterizedTest
  @CsvSource({
    "OK, Ingesting, 2, false, Healthy",
    "OK, Ingesting, 1, false, Progressing",
    "OK, Ingesting, -1, false, Progressing",
    "FAILED, SecretNotFound, 2, false, Progressing",
    "FAILED, DuplicateDatabase, 2, false, Degraded",
    "OK, Suspended, 2, true, Suspended"
  })
  void argoCdReadsTheStatus(
      CheckResult.Level level, String reason, long observed, boolean suspend, String health) {
    ProfileAnalyzer resource = new ProfileAnalyzer();
    resource.setMetadata(new ObjectMetaBuilder().withName("orders").withGeneration(2L).build());
    resource.setSpec(Map.of("suspend", suspend));
    resource.setStatus(
        observed < 0
            ? AnalyzerStatus.NONE
            : Assessment.blocked(new CheckResult(level, reason, "why"), null, null)
                .toStatus(AnalyzerStatus.NONE, observed, Instant.EPOCH));
    ScratchDirectory scratch = new ScratchDirectory(dir);
    Path file = scratch.write("resource.yaml", new KubernetesSerialization().asYaml(resource));
    String output =
        scratch.run(
            Map.of("HOME", dir.toString(), "KUBECONFIG", dir.resolve("none").toString()),
            List.of(
                Servers.program("argocd"),
                "admin",
                "settings",
                "resource-overrides",
                "health",
                file.toString(),
                "--argocd-cm-path=" + Checkout.file("manifests/examples/argocd/argocd-cm.yaml")));
    assertThat(output).contains("STATUS: " + health);
  }

  @Test
  void nothingIsLostWhereSymbolicLinksAreDropped() throws IOException {
    try (Stream<Path> files = Files.walk(Checkout.file("manifests"))) {
      assertThat(files.filter(Files::isSymbolicLink)).isEmpty();
    }
  }

  @Test
  void noToolPrunesTheCrdInEitherForm() {
    String base =
        new ScratchDirectory(dir)
            .run(
                Servers.program("kubectl"),
                "kustomize",
                Checkout.file("manifests/base").toString());
    String chart = template("crd.install=true");

    for (String form : List.of(base, chart)) {
      JsonNode annotations =
          ofKind("CustomResourceDefinition", form).get(0).at("/metadata/annotations");
      assertThat(annotations.get("helm.sh/resource-policy").asText()).isEqualTo("keep");
      assertThat(annotations.get("kustomize.toolkit.fluxcd.io/prune").asText())
          .isEqualTo("disabled");
      assertThat(annotations.get("argocd.argoproj.io/sync-options").asText())
          .isEqualTo("Delete=false,Prune=false");
    }
    assertThat(Checkout.file("manifests/base/crd-protection.yaml"))
        .hasSameTextualContentAs(Checkout.file("manifests/chart/files/crd-protection.yaml"));
  }

  @ParameterizedTest
  @CsvSource({
    "watchNamespace=shop, watchNamespace",
    "defaults.pod.imagePullSecret=a, imagePullSecret",
    "grafana.delivery=post, delivery",
    "networkPolicy.enabled=true, networkPolicy.foundationDB"
  })
  void aWrongValueIsRefusedByName(String setting, String named) {
    assertThatThrownBy(() -> template(setting)).hasMessageContaining(named);
  }
}
