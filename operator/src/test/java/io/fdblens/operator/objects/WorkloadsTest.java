package io.fdblens.operator.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.operator.TestingResources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadsTest {
  @Test
  void theIngesterReadsBackWhatTheResourceSays(@TempDir Path dir) throws IOException {
    Workloads workloads =
        TestingResources.workloads(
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
            TestingResources.workloads(
                    "sampleRate: 0.5, bufferSize: 1G, deletionPolicy: Retain, captureMutationValues: false")
                .ingester())
        .isEqualTo(TestingResources.workloads("").ingester());
  }

  @Test
  void aPinnedImageKeepsThePodAcrossAnOperatorUpgrade() {
    Workloads before = TestingResources.workloads("pod: {image: 'fdblens:1'}");
    Workloads after =
        new Workloads(
            before.resource(),
            before.spec(),
            before.inputs(),
            new DefaultImages("fdblens:2", before.images().clientLibraries(), List.of(), false),
            before.hashKey());
    assertThat(after.ingester()).isEqualTo(before.ingester());
  }

  @Test
  void thePodsHashFollowsThePasswordButCannotBeWorkedOutWithoutTheKey() {
    Deployment real = withLogin("right", "the-key");
    assertThat(withLogin("right", "the-key")).isEqualTo(real);
    assertThat(withLogin("rotated", "the-key").getSpec()).isNotEqualTo(real.getSpec());
    assertThat(ObjectLabels.annotation(withLogin("right", "a guess"), ObjectLabels.HASH))
        .isNotEqualTo(ObjectLabels.annotation(real, ObjectLabels.HASH));
    assertThat(real.toString()).doesNotContain("the-key");
  }

  private static Deployment withLogin(String password, String hashKey) {
    Workloads sample = TestingResources.workloads("");
    Endpoint login = new Endpoint("http://clickhouse:8123", "fdb_profiles", "me", password, null);
    ReferencedValues inputs = new ReferencedValues("a:b@host:4500", List.of(), null, login);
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
    return TestingResources.workloads(spec)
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
        TestingResources.workloads(
            "clusterFile: {secretKeyRef: {name: db, key: file}}, sampleRate: 0.1");
    assertThat(workloads.ingester() + " " + workloads.setProfiling(0.1, null))
        .doesNotContain("a:b@host");
  }

  @Test
  void aTinyRateReachesTheJobInFull() {
    assertThat(
            ObjectLabels.annotation(
                TestingResources.workloads("sampleRate: 1e-7").setProfiling(1e-7, null),
                ObjectLabels.SETTINGS))
        .isEqualTo("set --sample-rate=0.0000001 --buffer-size=100000000");
  }

  @Test
  void mistakesInKubernetesOwnTypesAreNamed() {
    assertThatThrownBy(
            TestingResources.workloads("pod: {resources: {limit: {memory: 1Gi}}}")::ingester)
        .hasMessage("spec.pod.resources: unknown field limit");
    assertThatThrownBy(
            TestingResources.workloads("pod: {resources: {limits: {memory: 1GB}}}")::ingester)
        .hasMessageContaining("memory must be a quantity");
    assertThatThrownBy(TestingResources.workloads("pod: {env: [{value: x}]}")::ingester)
        .hasMessageContaining("needs a name");
  }

  private static PodSpec pod(String fields, List<String> ofCluster, DefaultImages images) {
    Workloads sample = TestingResources.workloads(fields);
    ReferencedValues inputs =
        new ReferencedValues("a:b@host:4500", ofCluster, null, sample.inputs().clickHouse());
    return new Workloads(sample.resource(), sample.spec(), inputs, images, "key")
        .ingester()
        .getSpec()
        .getTemplate()
        .getSpec();
  }

  private static List<String> words(String text) {
    return Splitter.on(' ').omitEmptyStrings().splitToList(text);
  }

  @ParameterizedTest(name = "resource [{0}], operator [{1}], cluster [{2}]")
  @CsvSource({
    "'',     '',     '',           7.3.79,        false",
    "7.3.78, '',     7.3.79,       7.3.78,        false",
    "'',     7.3.78 7.4.6, 7.3.79, 7.3.78,        false",
    "'',     '',     7.3.78,       7.3.78,        false",
    "7.3.43, '',     '',           7.3.79,        false",
    "'',     '',     7.1.26,       7.3.79 7.1.67, true",
    "7.1.60, '',     '',           7.3.79 7.1.60, true",
    "7.4.5,  '',     '',           7.4.5 7.3.79,  true",
    "'',     '',     7.4.7 8.0.0,  8.0.0 7.4.7 7.3.79, false"
  })
  void theNewestLibraryIsThePrimaryAndEachComesFromAnImageThatExists(
      String asked, String administrators, String ofCluster, String tags, boolean amd64Only) {
    PodSpec pod =
        pod(
            "foundationDB: {versions: [%s]}".formatted(asked),
            words(ofCluster),
            new DefaultImages("fdblens:1", "monitor", words(administrators), false));

    assertThat(pod.getInitContainers())
        .extracting(init -> init.getImage().replace("monitor:", ""))
        .isEqualTo(words(tags));
    assertThat(pod.getInitContainers().get(0).getArgs())
        .containsSequence("--copy-primary-library", tags.substring(0, 3));
    assertThat(pod.getNodeSelector())
        .isEqualTo(amd64Only ? Map.of("kubernetes.io/arch", "amd64") : Map.of());
  }

  @Test
  void theLibraryOf72IsCopiedFromTheServersImage() {
    Container init = pod("", List.of("7.2.5"), TestingResources.IMAGES).getInitContainers().get(1);

    assertThat(init.getImage()).isEqualTo("mirror/foundationdb:7.2.5");
    assertThat(init.getCommand())
        .containsExactly(
            "cp", "/usr/lib/libfdb_c.so", "/var/fdblens/other-clients/libfdb_c_7.2.so");
  }

  @Test
  void foundationDbsImageGetsANumericUserUnlessThePlatformAssignsOne() {
    String noUser = "pod: {securityContext: {runAsNonRoot: true}}";
    DefaultImages onOpenShift = new DefaultImages("fdblens:1", "monitor", List.of(), true);

    assertThat(
            pod(noUser, List.of(), TestingResources.IMAGES)
                .getInitContainers()
                .get(0)
                .getSecurityContext()
                .getRunAsUser())
        .isEqualTo(4059);
    assertThat(
            pod(noUser, List.of(), onOpenShift)
                .getInitContainers()
                .get(0)
                .getSecurityContext()
                .getRunAsUser())
        .isNull();
  }

  @Test
  void nothingThatAnAuthorChoosesRunsInTheOperatorsNamespace() {
    Workloads workloads =
        TestingResources.workloads(
            """
            foundationDB: {clientImage: theirs, versions: [7.4.1-theirs, 9.9.9]},
            pod: {image: theirs, serviceAccountName: theirs, labels: {theirs: a}, annotations: {theirs: a},
              env: [{name: JAVA_OPTS, value: theirs}], imagePullSecrets: [{name: theirs}],
              priorityClassName: theirs, nodeSelector: {theirs: a}, tolerations: [{key: theirs}]}
            """);
    CleanupSecret cleanup = CleanupSecret.of(workloads, "id");
    cleanup.secret().getMetadata().setName("fdblens-cleanup-a");
    ResourceDefaults defaults =
        new ResourceDefaults(Map.of(), Map.of("imagePullSecrets", List.of(Map.of("name", "ours"))));

    Job job = cleanup.job(TestingResources.IMAGES, defaults, Duration.ofMinutes(1));

    assertThat(job.toString())
        .doesNotContain("theirs", "9.9.9")
        .contains("ours", "--database-id=id");
    assertThat(job.getSpec().getTemplate().getSpec().getInitContainers())
        .extracting(Container::getImage)
        .containsExactly(
            "mirror/fdb-kubernetes-monitor:7.4.6", "mirror/fdb-kubernetes-monitor:7.3.79");
  }

  @Test
  void aJobForADatabaseWithoutAnIdRefusesOnesThatHaveOne() {
    Workloads workloads = TestingResources.workloads("sampleRate: 0.1");
    CleanupSecret cleanup = CleanupSecret.of(workloads, "");
    cleanup.secret().getMetadata().setName("fdblens-cleanup-a");

    for (Job job :
        List.of(
            workloads.setProfiling(0.1, ""),
            cleanup.job(TestingResources.IMAGES, ResourceDefaults.NONE, Duration.ofMinutes(1)))) {
      assertThat(job.getSpec().getTemplate().getSpec().getContainers().get(0).getArgs())
          .contains("--database-id=");
    }
  }
}
