package io.fdblens.operator.objects;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ContainerPortBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.ClickHouseSpec;
import io.fdblens.core.spec.ConnectionString;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.operator.api.ProfileAnalyzer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * Builds the Deployment and the Jobs of a resource.
 *
 * @param hashKey a secret that goes into the pods' hashes and their mask keys, and nowhere else
 */
public record Workloads(
    ProfileAnalyzer resource,
    Spec spec,
    ReferencedValues inputs,
    DefaultImages images,
    String hashKey) {
  /** The settings of the Job that turns profiling off. */
  public static final String OFF = "off";

  private static final int PORT = 8080;
  private static final long JOB_DEADLINE_SECONDS = 300;

  /** The rate and the buffer's size are not among these, so changing them restarts nothing. */
  private static final List<String> INGESTER_FIELDS =
      List.of("patterns", "prefixes", "readBudget", "retention", "takeOverFrom");

  public String clusterName() {
    return requireNonNullElse(
        spec.clusterName(), Specs.defaultClusterName(resource.namespace(), resource.name()));
  }

  public Deployment ingester() {
    PodAssembler pod =
        new PodAssembler(spec, images, ObjectLabels.all(resource, Component.INGESTER));
    pod.args("ingest");
    if (spec.clusterFile() != null) {
      pod.connectToFoundationDb(inputs);
      if (spec.clusterFile().secretKeyRef() != null) {
        // The file changes with its Secret, before the operator has checked where it now leads.
        pod.args(
            "--cluster-file-hash="
                + ConnectionString.hash(requireNonNull(inputs.connectionString())));
      }
    } else {
      Spec.Capture capture = requireNonNull(spec.capture());
      String dir =
          pod.mount(
              "capture",
              new VolumeBuilder().withNewPersistentVolumeClaim(capture.claimName(), true));
      pod.args("--capture", dir + "/" + PodAssembler.literal(capture.path()));
    }
    pod.args("--config", pod.file("config", config()));
    connectToClickHouse(pod);
    if (spec.masksKeys()) {
      // A resource that is made again under its cluster name gives its ids the same hashes.
      pod.env(
          "FDBLENS_MASK_KEY", Digest.whole(hashKey, "mask", resource.namespace(), clusterName()));
    }
    pod.envFromField("POD_NAME", "metadata.name");
    pod.envFromField("CONFIG_HASH", PodAssembler.annotationField(ObjectLabels.HASH));
    pod.args(
        "--owner=" + resource.uid(),
        "--instance=$(POD_NAME)",
        "--config-hash=$(CONFIG_HASH)",
        "--listen=0.0.0.0:" + PORT,
        "--log-format=json");
    pod.container()
        .getPorts()
        .add(new ContainerPortBuilder().withName("metrics").withContainerPort(PORT).build());
    pod.container().setStartupProbe(probe("/livez", 2, 90));
    pod.container().setLivenessProbe(probe("/livez", 20, 3));
    pod.container().setReadinessProbe(probe("/readyz", 3, 3));
    Endpoint login = inputs.clickHouse();
    PodTemplateSpec template =
        pod.finish(secretsDigest(login.user(), login.password(), login.caPem()));
    return new DeploymentBuilder()
        .withMetadata(metadata(Component.INGESTER, template))
        .withNewSpec()
        .withReplicas(1)
        .withRevisionHistoryLimit(1)
        .withNewStrategy()
        .withType("Recreate")
        .endStrategy()
        .withNewSelector()
        .withMatchLabels(ObjectLabels.selector(resource, Component.INGESTER))
        .endSelector()
        .withTemplate(template)
        .endSpec()
        .build();
  }

  /**
   * The same ingester, told to report which database it reaches and to store nothing. Its pod keeps
   * the same configuration hash, so its heartbeats still count after the switch.
   */
  public static Deployment identifyOnly(Deployment ingester) {
    Deployment copy = new DeploymentBuilder(ingester).build();
    copy.getSpec().getTemplate().getSpec().getContainers().get(0).getArgs().add("--identify-only");
    copy.getMetadata().getAnnotations().merge(ObjectLabels.HASH, "-identify", String::concat);
    return copy;
  }

  /** The Job that sets the rate. Given a database's id, it refuses to touch any other. */
  public Job setProfiling(double sampleRate, @Nullable String databaseId) {
    String rate = BigDecimal.valueOf(sampleRate).stripTrailingZeros().toPlainString();
    return job(
        databaseId, "set", "--sample-rate=" + rate, "--buffer-size=" + spec.bufferSize().bytes());
  }

  /**
   * This Job has no owner, since the resource's deletion would delete it at once. It expires
   * instead.
   */
  public Job turnProfilingOff(@Nullable String databaseId) {
    Job job = job(databaseId, OFF);
    job.getMetadata().setOwnerReferences(List.of());
    job.getSpec().setTtlSecondsAfterFinished(600);
    return job;
  }

  private Job job(@Nullable String databaseId, String... settings) {
    PodAssembler pod =
        new PodAssembler(spec, images, ObjectLabels.all(resource, Component.PROFILING));
    pod.args("profiling");
    pod.args(settings);
    pod.connectToFoundationDb(inputs);
    PodTemplateSpec template = pod.finish(secretsDigest());
    template.getSpec().setRestartPolicy("Never");
    // Outside the hash: learning the id is no reason to replace a Job.
    if (databaseId != null) {
      pod.args("--database-id=" + PodAssembler.literal(databaseId));
    }
    ObjectMeta metadata = metadata(Component.PROFILING, template);
    metadata.getAnnotations().put(ObjectLabels.SETTINGS, String.join(" ", settings));
    return new JobBuilder()
        .withMetadata(metadata)
        .withNewSpec()
        .withBackoffLimit(0)
        .withActiveDeadlineSeconds(JOB_DEADLINE_SECONDS)
        .withTemplate(template)
        .endSpec()
        .build();
  }

  private void connectToClickHouse(PodAssembler pod) {
    ClickHouseSpec.Credentials login = spec.clickhouse().credentialsSecretRef();
    if (login != null) {
      pod.envFromSecret("CLICKHOUSE_USER", login.name(), login.usernameKey());
      pod.envFromSecret("CLICKHOUSE_PASSWORD", login.name(), login.passwordKey());
    }
    ClickHouseSpec.Ca ca = spec.clickhouse().ca();
    if (ca != null) {
      pod.args(
          "--clickhouse-ca",
          ca.secretKeyRef() != null
              ? pod.fileFromSecret("clickhouse-ca", ca.secretKeyRef())
              : pod.fileFromConfigMap("clickhouse-ca", requireNonNull(ca.configMapKeyRef())));
    }
  }

  private String config() {
    Map<String, Object> config = new TreeMap<>(resource.getSpec());
    config.keySet().retainAll(INGESTER_FIELDS);
    config.put("clusterName", clusterName());
    // From the bound spec, which has the operator's defaults. The login and the CA come as flags.
    ClickHouseSpec clickHouse = spec.clickhouse();
    Map<String, Object> storage =
        new TreeMap<>(
            Map.of("url", requireNonNull(clickHouse.url()), "database", clickHouse.database()));
    if (clickHouse.topology() != null) {
      storage.put(
          "topology", TypedPodOverrides.JSON.convertValue(clickHouse.topology(), TreeMap.class));
    }
    config.put("clickhouse", storage);
    config.put("captureMutationValues", spec.capturesValues());
    DumperOptions options = new DumperOptions();
    options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    options.setSplitLines(false);
    return new Yaml(options).dump(config);
  }

  /**
   * A hash of the connection string, the TLS files and any other secrets of a pod. Anyone who reads
   * pods sees it. The hash key stops them from testing guesses offline, and the uid stops them from
   * having the operator hash guesses in a resource of their own.
   */
  private String secretsDigest(@Nullable String... others) {
    return Digest.of(
        hashKey,
        resource.uid(),
        inputs.connectionString(),
        inputs.tlsDigest(),
        Digest.of((Object[]) others));
  }

  private ObjectMeta metadata(Component component, PodTemplateSpec template) {
    return new ObjectMetaBuilder()
        .withName(ObjectLabels.name(resource, component))
        .withNamespace(resource.namespace())
        .withLabels(ObjectLabels.all(resource, component))
        .addToAnnotations(
            ObjectLabels.HASH, template.getMetadata().getAnnotations().get(ObjectLabels.HASH))
        .addNewOwnerReference()
        .withApiVersion(resource.getApiVersion())
        .withKind(resource.getKind())
        .withName(resource.name())
        .withUid(resource.uid())
        .withController(true)
        .withBlockOwnerDeletion(true)
        .endOwnerReference()
        .build();
  }

  private static Probe probe(String path, int periodSeconds, int failures) {
    return new ProbeBuilder()
        .withNewHttpGet()
        .withPath(path)
        .withNewPort("metrics")
        .endHttpGet()
        .withPeriodSeconds(periodSeconds)
        .withTimeoutSeconds(5)
        .withFailureThreshold(failures)
        .build();
  }
}
