package io.fdblens.operator.objects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fdblens.core.spec.FoundationDbSpec;
import io.fdblens.core.spec.KeyRef;
import io.fdblens.core.spec.Specs;
import io.fdblens.operator.api.ProfileAnalyzer;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Secret in the operator's namespace with all that is needed to turn one database's profiling
 * off: a copy of the cluster file and of the TLS files. It is made before profiling is turned on,
 * and so is there when the resource, its Secrets or its namespace are gone.
 */
public record CleanupSecret(Secret secret, Target target) {
  private static final String TARGET = "fdblens.io/target";
  private static final String DUE_SINCE = "fdblens.io/due-since";
  private static final String CLUSTER_FILE = "cluster-file";
  private static final String CERTIFICATE = "tls.crt";
  private static final String KEY = "tls.key";
  private static final String CA = "ca.crt";
  private static final int RETRY_SECONDS = 3600;

  /**
   * The resource that turned profiling on, and the database that it is on in.
   *
   * @param connection a hash of the connection string, as in the resource's claim
   * @param protocols the minor releases of FoundationDB to load client libraries for
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Target(
      String namespace,
      String name,
      String uid,
      String clusterName,
      String connection,
      String databaseId,
      List<String> protocols,
      @Nullable String verifyPeers) {}

  public static CleanupSecret read(Secret secret) {
    Target target =
        TypedPodOverrides.JSON.unmarshal(ObjectLabels.annotation(secret, TARGET), Target.class);
    return new CleanupSecret(secret, requireNonNull(target));
  }

  /** A Secret that is not stored yet. The API server generates its name. */
  public static CleanupSecret of(Workloads workloads, String databaseId) {
    ProfileAnalyzer resource = workloads.resource();
    FoundationDbSpec client = workloads.spec().foundationDB();
    ReferencedValues inputs = workloads.inputs();
    String connection = requireNonNull(inputs.connectionString());
    Target target =
        new Target(
            resource.namespace(),
            resource.name(),
            resource.uid(),
            workloads.clusterName(),
            Digest.of(connection),
            databaseId,
            ClientRelease.protocols(client.versions(), inputs.versions()),
            client.tls() == null ? null : client.tls().verifyPeers());
    Map<String, String> files = new TreeMap<>(Map.of(CLUSTER_FILE, connection));
    if (inputs.tls() != null) {
      files.put(CERTIFICATE, inputs.tls().certificate().text());
      files.put(KEY, inputs.tls().key().text());
      files.put(CA, inputs.tls().ca().text());
    }
    files.replaceAll((name, text) -> Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
    return new CleanupSecret(
        new SecretBuilder()
            .withNewMetadata()
            .withGenerateName("fdblens-cleanup-")
            .withLabels(ObjectLabels.of(Component.CLEANUP))
            .addToAnnotations(TARGET, TypedPodOverrides.JSON.asJson(target))
            .endMetadata()
            .withData(files)
            .build(),
        target);
  }

  public String name() {
    return secret.getMetadata().getName();
  }

  public boolean hasSameContent(CleanupSecret other) {
    return target.equals(other.target) && secret.getData().equals(other.secret.getData());
  }

  /** Since when profiling should be off. Empty while a resource still wants it on. */
  public Optional<Instant> dueSince() {
    return Optional.of(ObjectLabels.annotation(secret, DUE_SINCE))
        .filter(time -> !time.isEmpty())
        .map(Instant::parse);
  }

  public Secret markedDue(Instant now) {
    return secret
        .edit()
        .editMetadata()
        .addToAnnotations(DUE_SINCE, now.toString())
        .endMetadata()
        .build();
  }

  /**
   * The Job that turns profiling off. Its images and pod settings are the administrator's, and a
   * resource's author chooses none of them. A failed Job expires after an hour and is made again.
   */
  public Job job(DefaultImages images, ResourceDefaults defaults, Duration deadline) {
    Map<String, Object> fields = new TreeMap<>();
    fields.put("pod", defaults.podInOperatorNamespace());
    fields.put("clusterFile", Map.of("secretKeyRef", Map.of("name", name(), "key", CLUSTER_FILE)));
    ReferencedValues.Tls tls = null;
    if (secret.getData().containsKey(KEY)) {
      Map<String, Object> settings = new HashMap<>(Map.of("secretName", name()));
      settings.put("verifyPeers", target.verifyPeers());
      fields.put("foundationDB", Map.of("tls", settings));
      tls = new ReferencedValues.Tls(file(CERTIFICATE), file(KEY), file(CA));
    }
    PodAssembler pod =
        new PodAssembler(Specs.config(fields), images, ObjectLabels.of(Component.CLEANUP));
    pod.args("profiling", Workloads.OFF);
    // Passed even if it is empty: the Job then refuses any database that has an id.
    pod.args("--database-id=" + PodAssembler.literal(target.databaseId()));
    pod.connectToFoundationDb(
        null, tls, ClientRelease.choose(target.protocols(), Stream.of(images.clientVersions())));
    PodTemplateSpec template = pod.finish("");
    template.getSpec().setRestartPolicy("Never");
    return new JobBuilder()
        .withNewMetadata()
        .withName(name())
        .withLabels(ObjectLabels.of(Component.CLEANUP))
        .addNewOwnerReference()
        .withApiVersion("v1")
        .withKind("Secret")
        .withName(name())
        .withUid(secret.getMetadata().getUid())
        .endOwnerReference()
        .endMetadata()
        .withNewSpec()
        .withActiveDeadlineSeconds(deadline.toSeconds())
        .withTtlSecondsAfterFinished(RETRY_SECONDS)
        .withTemplate(template)
        .endSpec()
        .build();
  }

  private ReferencedValues.Pem file(String key) {
    return new ReferencedValues.Pem(new KeyRef(name(), key), true, "");
  }

  /** Leaves out the Secret's data. */
  @Override
  public String toString() {
    return name();
  }
}
