package io.fdblens.operator.objects;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.KeyToPathBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fdblens.core.spec.KeyRef;
import io.fdblens.core.spec.PodOverrides;
import io.fdblens.core.spec.Spec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a pod template with one container that runs {@code fdblens}. */
final class PodAssembler {
  static final String MOUNTS = "/var/fdblens/";

  private static final PodTemplateSpec BASE =
      TypedPodOverrides.JSON.unmarshal(
          PodAssembler.class.getResourceAsStream("pod.yaml"), PodTemplateSpec.class);

  private final PodTemplateSpec template = new PodTemplateSpecBuilder(BASE).build();
  private final PodSpec pod = template.getSpec();
  private final Container container = pod.getContainers().get(0);
  private final Spec spec;
  private final DefaultImages images;
  private final TypedPodOverrides overrides;

  PodAssembler(Spec spec, DefaultImages images, Map<String, String> labels) {
    this.spec = spec;
    this.images = images;
    PodOverrides settings = spec.pod();
    overrides = TypedPodOverrides.of(settings);
    template.getMetadata().getLabels().putAll(settings.labels());
    template.getMetadata().getLabels().putAll(labels);
    template.getMetadata().getAnnotations().putAll(settings.annotations());
    pod.setNodeSelector(new TreeMap<>(settings.nodeSelector()));
    pod.setServiceAccountName(settings.serviceAccountName());
    pod.setTolerations(overrides.tolerations());
    pod.setAffinity(overrides.affinity());
    pod.setPriorityClassName(settings.priorityClassName());
    pod.setSecurityContext(
        requireNonNullElse(overrides.securityContext(), pod.getSecurityContext()));
    pod.setImagePullSecrets(
        settings.imagePullSecrets().stream()
            .map(ref -> new LocalObjectReference(ref.name()))
            .toList());
    container.setImage(requireNonNullElse(settings.image(), images.fdblens()));
    container.setImagePullPolicy(settings.imagePullPolicy());
    container.setResources(requireNonNullElse(overrides.resources(), container.getResources()));
  }

  PodSpec podSpec() {
    return pod;
  }

  Container container() {
    return container;
  }

  void args(String... args) {
    container.getArgs().addAll(List.of(args));
  }

  /** Keeps the kubelet from expanding $(NAME) in a user's text. */
  static String literal(String text) {
    return text.replace("$", "$$");
  }

  void env(String name, String value) {
    container.getEnv().add(new EnvVar(name, literal(value), null));
  }

  void envFromField(String name, String fieldPath) {
    container
        .getEnv()
        .add(
            new EnvVarBuilder()
                .withName(name)
                .withNewValueFrom()
                .withNewFieldRef("v1", fieldPath)
                .endValueFrom()
                .build());
  }

  void envFromSecret(String name, String secret, String key) {
    container
        .getEnv()
        .add(
            new EnvVarBuilder()
                .withName(name)
                .withNewValueFrom()
                .withNewSecretKeyRef(key, secret, null)
                .endValueFrom()
                .build());
  }

  /**
   * Puts a file's content in an annotation of the pod, mounts it, and returns its path. A ConfigMap
   * could be out of date when the pod starts, or be deleted while it runs.
   */
  String file(String name, String content) {
    String key = "fdblens.io/" + name;
    template.getMetadata().getAnnotations().put(key, content);
    return mountFile(
        name,
        new VolumeBuilder()
            .withNewDownwardAPI()
            .addNewItem()
            .withPath(name)
            .withNewFieldRef("v1", annotationField(key))
            .endItem()
            .endDownwardAPI());
  }

  String fileFromSecret(String name, KeyRef ref) {
    var source = new VolumeBuilder().withNewSecret().withSecretName(ref.name());
    return mountFile(name, source.withItems(item(ref, name)).endSecret());
  }

  String fileFromConfigMap(String name, KeyRef ref) {
    var source = new VolumeBuilder().withNewConfigMap().withName(ref.name());
    return mountFile(name, source.withItems(item(ref, name)).endConfigMap());
  }

  private static KeyToPath item(KeyRef ref, String path) {
    return new KeyToPathBuilder().withKey(ref.key()).withPath(path).build();
  }

  private String mountFile(String name, VolumeBuilder volume) {
    return mount(name, volume) + "/" + name;
  }

  /** Returns the directory. */
  String mount(String name, VolumeBuilder volume) {
    pod.getVolumes().add(volume.withName(name).build());
    VolumeMount mount =
        new VolumeMountBuilder()
            .withName(name)
            .withMountPath(MOUNTS + name)
            .withReadOnly(true)
            .build();
    container.getVolumeMounts().add(mount);
    return mount.getMountPath();
  }

  /** Adds the cluster file, the client libraries and the certificate. */
  void connectToFoundationDb(ReferencedValues inputs) {
    List<String> asked = spec.foundationDB().versions();
    connectToFoundationDb(
        inputs.connectionString(),
        inputs.tls(),
        ClientRelease.choose(
            ClientRelease.protocols(asked, inputs.versions()),
            Stream.of(asked, images.clientVersions(), inputs.versions())));
  }

  /** The connection string may be null if the cluster file is mounted from a Secret. */
  void connectToFoundationDb(
      @Nullable String connectionString,
      ReferencedValues.@Nullable Tls tls,
      List<ClientRelease> libraries) {
    KeyRef secret = requireNonNull(spec.clusterFile()).secretKeyRef();
    args(
        "--cluster-file",
        secret != null
            ? fileFromSecret("cluster-file", secret)
            : file("cluster-file", requireNonNull(connectionString)));
    String repository =
        requireNonNullElse(spec.foundationDB().clientImage(), images.clientLibraries());
    new ClientLibraries(this, repository, images.platformAssignsUsers()).add(libraries);
    if (tls != null) {
      env("FDB_TLS_CERTIFICATE_FILE", pem("tls-certificate", tls.certificate()));
      env("FDB_TLS_KEY_FILE", pem("tls-key", tls.key()));
      env("FDB_TLS_CA_FILE", pem("tls-ca", tls.ca()));
      String rules = requireNonNull(spec.foundationDB().tls()).verifyPeers();
      if (rules != null) {
        env("FDB_TLS_VERIFY_PEERS", rules);
      }
    }
  }

  private String pem(String name, ReferencedValues.Pem pem) {
    return pem.inSecret()
        ? fileFromSecret(name, pem.source())
        : fileFromConfigMap(name, pem.source());
  }

  /**
   * Annotates the template with a hash of itself and of the Secrets and ConfigMaps that it uses. A
   * change to any of them then restarts the pod.
   */
  PodTemplateSpec finish(String contentDigest) {
    for (EnvVar variable : overrides.env()) {
      container.getEnv().removeIf(own -> own.getName().equals(variable.getName()));
      container.getEnv().add(variable);
    }
    String hash = Digest.of(TypedPodOverrides.JSON.asJson(template), contentDigest);
    template.getMetadata().getAnnotations().put(ObjectLabels.HASH, hash);
    return template;
  }

  static String annotationField(String key) {
    return "metadata.annotations['" + key + "']";
  }
}
