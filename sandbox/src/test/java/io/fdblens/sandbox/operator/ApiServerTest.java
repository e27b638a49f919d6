package io.fdblens.sandbox.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.core.spec.Specs;
import io.fdblens.core.spec.YamlDocument;
import io.fdblens.operator.ResourceValidator;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.sandbox.Checkout;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the API server makes of a resource before the operator sees it. */
class ApiServerTest extends SharedOperatorBase {
  private static final Map<String, Object> GOOD =
      Map.of(
          "clusterFile",
          Map.of("connectionString", "a:b@host:4500"),
          "clickhouse",
          Map.of("url", "http://clickhouse:8123"));

  @Test
  @SuppressWarnings("unchecked")
  void validateAndTheApiServerAcceptAndRefuseTheSameSpecs() {
    var cases =
        (List<Map<String, Object>>)
            Specs.read(Path.of(fixture("spec-cases.yaml"))).get(0).content();
    assertSoftly(
        softly -> {
          for (Map<String, Object> one : cases) {
            Map<String, Object> spec = new HashMap<>(GOOD);
            spec.putAll((Map<String, Object>) one.get("spec"));
            spec.values().removeIf(Objects::isNull);
            Map<String, Object> resource =
                Map.of(
                    "apiVersion",
                    "fdblens.io/v1alpha1",
                    "kind",
                    "ProfileAnalyzer",
                    "metadata",
                    Map.of("name", one.getOrDefault("name", "orders")),
                    "spec",
                    spec);
            String json = team.client.getKubernetesSerialization().asJson(resource);
            for (String answer : List.of("server: " + server(json), "offline: " + offline(json))) {
              if (one.get("refused") instanceof String text) {
                softly.assertThat(answer).as("%s", one).contains(text);
              } else {
                softly.assertThat(answer).as("%s", one).endsWith(": []");
              }
            }
          }
        });
  }

  private String server(String json) {
    try {
      team.client.raw(
          "/apis/fdblens.io/v1alpha1/namespaces/%s/profileanalyzers?dryRun=All&fieldValidation=Strict"
              .formatted(team.namespace),
          "POST",
          json);
      return "[]";
    } catch (KubernetesClientException e) {
      return e.getStatus().getMessage();
    }
  }

  private static String offline(String json) {
    YamlDocument document =
        YamlDocument.readAll(new ByteArrayInputStream(json.getBytes(UTF_8)), "case").get(0);
    return new ResourceValidator().check(document).get(0).violations().toString();
  }

  @Test
  void theSampleIsAcceptedAndGetsTheDefaultsThatTheIngesterWouldUse() {
    String sample = Checkout.file("manifests/examples/profileanalyzer.yaml").toString();
    String json =
        kubernetes.kubectl(
            "apply", "-n", "default", "--dry-run=server", "-o", "json", "-f", sample);
    ProfileAnalyzer stored =
        team.client.getKubernetesSerialization().unmarshal(json, ProfileAnalyzer.class);
    assertThat(stored.getSpec())
        .containsEntry("retention", Map.of("operations", 30, "mutations", 7, "rollups", 90));
    assertThat(Specs.resource(stored.getSpec())).isEqualTo(Specs.readConfig(Path.of(sample)));
  }

  @Test
  void aNewResourceDoesNotLookHealthyToFlux() {
    ProfileAnalyzer created = team.create(team.deadClusterFile(), TeamNamespace.NO_PODS);
    assertThat(created.getStatus().observedGeneration()).isEqualTo(-1);
  }

  @Test
  void everyFieldIsExplained() {
    var crd =
        team.client
            .apiextensions()
            .v1()
            .customResourceDefinitions()
            .withName("profileanalyzers.fdblens.io")
            .get();
    assertExplained(crd.getSpec().getVersions().get(0).getSchema().getOpenAPIV3Schema());
    TeamNamespace.await()
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(kubernetes.kubectl("explain", "profileanalyzer.spec"))
                    .contains(
                        "sampleRate",
                        "share of transaction attempts",
                        "bufferSize\t<string>",
                        "readBudget\t<string>"));
  }

  /** Flux applies this way, and the server then checks types by other code. */
  @ParameterizedTest
  @ValueSource(strings = {"100000000", "100M"})
  void serverSideApplyTakesASizeAsANumberOrAString(String size, @TempDir Path directory)
      throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("orders.yaml"),
            """
        apiVersion: fdblens.io/v1alpha1
        kind: ProfileAnalyzer
        metadata: {name: orders, namespace: default}
        spec: {%s, bufferSize: %s, readBudget: %s}
        """
                .formatted(team.deadClusterFile(), size, size));
    assertThat(
            kubernetes.kubectl(
                "apply", "--server-side", "--dry-run=server", "-o=yaml", "-f=" + file))
        .contains("bufferSize: " + size, "readBudget: " + size);
  }

  private static void assertExplained(JSONSchemaProps schema) {
    schema
        .getProperties()
        .forEach(
            (name, property) -> {
              assertThat(property.getDescription()).as(name).isNotBlank();
              assertExplained(
                  property.getItems() == null ? property : property.getItems().getSchema());
            });
  }
}
