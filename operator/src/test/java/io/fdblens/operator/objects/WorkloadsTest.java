package io.fdblens.operator.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.operator.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadsTest {
  @Test
  void theIngesterReadsBackWhatTheResourceSays(@TempDir Path dir) throws IOException {
    Workloads workloads =
        Samples.workloads(
            "capture_mutation_values: true, retention: {rollups: 5}, readBudget: 1Mi, patterns: [{key: '/a/{id}'}], prefixes: ['yes', '1e3', \"\\x15\\x7f\", '\\xfe', 😀, '$(HOME)', {tuple: ['1', 1]}]");
    String config =
        workloads
            .ingester()
            .getSpec()
            .getTemplate()
            .getMetadata()
            .getAnnotations()
            .get("fdblens.io/config");
    Spec read = Specs.readConfig(Files.writeString(dir.resolve("config"), config));
    assertThat(read.prefixes()).isEqualTo(workloads.spec().prefixes());
    assertThat(read.patterns()).hasSize(1).isEqualTo(workloads.spec().patterns());
    assertThat(read.clusterName()).isEqualTo("shop/orders");
    assertThat(read.capturesValues()).isTrue();
    assertThat(read.retention().rollups()).isEqualTo(5);
    assertThat(read.readBudget().bytes()).isEqualTo(1_048_576);
  }

  @Test
  void settingsThatTheIngesterDoesNotUseLeaveItsDeploymentAlone() {
    assertThat(
            Samples.workloads(
                    "sampleRate: 0.5, bufferSize: 1G, deletionPolicy: Retain, captureMutationValues: false")
                .ingester())
        .isEqualTo(Samples.workloads("").ingester());
  }

  @Test
  void aPinnedImageKeepsThePodAcrossAnOperatorUpgrade() {
    Workloads before = Samples.workloads("pod: {image: 'fdblens:1'}");
    Workloads after =
        new Workloads(
            before.resource(),
            before.spec(),
            before.inputs(),
            new Images("fdblens:2", "monitor"),
            before.hashKey());
    assertThat(after.ingester()).isEqualTo(before.ingester());
  }

  @Test
  void thePodsHashFollowsThePasswordButCannotBeWorkedOutWithoutTheKey() {
    Deployment real = withLogin("right", "the-key");
    assertThat(withLogin("right", "the-key")).isEqualTo(real);
    assertThat(withLogin("rotated", "the-key").getSpec()).isNotEqualTo(real.getSpec());
    assertThat(Labels.annotation(withLogin("right", "a guess"), Labels.HASH))
        .isNotEqualTo(Labels.annotation(real, Labels.HASH));
    assertThat(real.toString()).doesNotContain("the-key");
  }

  private static Deployment withLogin(String password, String hashKey) {
    Workloads sample = Samples.workloads("");
    Endpoint login = new Endpoint("http://clickhouse:8123", "fdb_profiles", "me", password, null);
    Inputs inputs = new Inputs("a:b@host:4500", List.of(), "", login);
    return new Workloads(sample.resource(), sample.spec(), inputs, sample.images(), hashKey)
        .ingester();
  }

  @Test
  void eachClusterNameGetsAMaskKeyOfItsOwnUnlessThePodGivesOne() {
    String masked = "prefixes: [{bytes: /users, mask: true}]";

    assertThat(maskKeys("")).isEmpty();
    assertThat(maskKeys(masked)).singleElement().asString().hasSize(64);
    assertThat(maskKeys(masked + ", clusterName: other")).isNotEqualTo(maskKeys(masked));
    assertThat(maskKeys(masked + ", pod: {env: [{name: FDBLENS_MASK_KEY, value: mine}]}"))
        .containsExactly("mine");
  }

  private static List<String> maskKeys(String spec) {
    return Samples.workloads(spec)
        .ingester()
        .getSpec()
        .getTemplate()
        .getSpec()
        .getContainers()
        .get(0)
        .getEnv()
        .stream()
        .filter(variable -> variable.getName().equals("FDBLENS_MASK_KEY"))
        .map(variable -> variable.getValue())
        .toList();
  }

  @Test
  void aClusterFileFromASecretStaysThere() {
    Workloads workloads =
        Samples.workloads("clusterFile: {secretKeyRef: {name: db, key: file}}, sampleRate: 0.1");
    assertThat(workloads.ingester() + " " + workloads.setProfiling(null))
        .doesNotContain("a:b@host");
  }

  @Test
  void aTinyRateReachesTheJobInFull() {
    assertThat(
            Labels.annotation(
                Samples.workloads("sampleRate: 1e-7").setProfiling(null), Labels.SETTINGS))
        .isEqualTo("set --sample-rate=0.0000001 --buffer-size=100000000");
  }

  @Test
  void mistakesInKubernetesOwnTypesAreNamed() {
    assertThatThrownBy(Samples.workloads("pod: {resources: {limit: {memory: 1Gi}}}")::ingester)
        .hasMessage("spec.pod.resources: unknown field limit");
    assertThatThrownBy(Samples.workloads("pod: {resources: {limits: {memory: 1GB}}}")::ingester)
        .hasMessageContaining("memory must be a quantity");
    assertThatThrownBy(Samples.workloads("pod: {env: [{value: x}]}")::ingester)
        .hasMessageContaining("needs a name");
  }
}
