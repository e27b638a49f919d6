package io.fdblens.operator.objects;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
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
import io.fdblens.core.spec.ClusterFileSpec;
import io.fdblens.core.spec.FoundationDbSpec;
import io.fdblens.core.spec.KeyRef;
import io.fdblens.core.spec.PodOverrides;
import io.fdblens.core.spec.Spec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A pod template under construction, with one container that runs {@code fdblens}. */
final class PodDraft {
  /** The primary library must be at least as new as fdb-java, whatever the cluster runs. */
  private static final String PRIMARY_CLIENT = "7.3.79";

  private static final String MOUNTS = "/var/fdblens/";

  private static final PodTemplateSpec BASE =
      Overrides.JSON.unmarshal(
          PodDraft.class.getResourceAsStream("pod.yaml"), PodTemplateSpec.class);

  private final PodTemplateSpec template = new PodTemplateSpecBuilder(BASE).build();
  private final PodSpec pod = template.getSpec();
  private final Container container = pod.getContainers().get(0);
  private final Spec spec;
  private final Images images;
  private final Overrides overrides;

  PodDraft(Spec spec, Images images, Map<String, String> labels) {
    this.spec = spec;
    this.images = images;
    PodOverrides wishes = spec.pod();
    overrides = Overrides.of(wishes);
    template.getMetadata().getLabels().putAll(wishes.labels());
    template.getMetadata().getLabels().putAll(labels);
    template.getMetadata().getAnnotations().putAll(wishes.annotations());
    pod.setNodeSelector(wishes.nodeSelector());
    pod.setTolerations(overrides.tolerations());
    pod.setAffinity(overrides.affinity());
    pod.setPriorityClassName(wishes.priorityClassName());
    pod.setSecurityContext(
        requireNonNullElse(overrides.securityContext(), pod.getSecurityContext()));
    pod.setImagePullSecrets(
        wishes.imagePullSecrets().stream()
            .map(ref -> new LocalObjectReference(ref.name()))
            .toList());
    container.setImage(requireNonNullElse(wishes.image(), images.fdblens()));
    container.setResources(requireNonNullElse(overrides.resources(), container.getResources()));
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
   * Carries a file in the pod's own annotations and returns its path. Unlike a ConfigMap, that can
   * neither lag behind the pod nor be collected before it.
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
  void connectToFoundationDb(ClusterFileSpec source, Inputs inputs) {
    String clusterFile =
        source.secretKeyRef() != null
            ? fileFromSecret("cluster-file", source.secretKeyRef())
            : file("cluster-file", requireNonNull(inputs.connectionString()));
    args("--cluster-file", clusterFile);
    addClientLibraries(inputs.versions());
    FoundationDbSpec.Tls tls = spec.foundationDB().tls();
    if (tls != null) {
      String dir =
          mount(
              "tls",
              new VolumeBuilder().withNewSecret().withSecretName(tls.secretName()).endSecret());
      env("FDB_TLS_CERTIFICATE_FILE", dir + "/tls.crt");
      env("FDB_TLS_KEY_FILE", dir + "/tls.key");
      env("FDB_TLS_CA_FILE", dir + "/ca.crt");
      if (tls.verifyPeers() != null) {
        env("FDB_TLS_VERIFY_PEERS", tls.verifyPeers());
      }
    }
  }

  /** Patch releases share a protocol, so one library serves each minor release. */
  private void addClientLibraries(List<String> versions) {
    String primary = mount("primary-client", new VolumeBuilder().withNewEmptyDir().endEmptyDir());
    env("LD_LIBRARY_PATH", primary);
    copyLibrary(PRIMARY_CLIENT, "--copy-primary-library", "primary-client");

    Map<String, String> others = new TreeMap<>();
    versions.forEach(version -> others.putIfAbsent(minor(version), version));
    others.remove(minor(PRIMARY_CLIENT));
    if (!others.isEmpty()) {
      env(
          "FDB_NETWORK_OPTION_EXTERNAL_CLIENT_DIRECTORY",
          mount("other-clients", new VolumeBuilder().withNewEmptyDir().endEmptyDir()));
      others.values().forEach(version -> copyLibrary(version, "--copy-library", "other-clients"));
    }
  }

  private void copyLibrary(String version, String flag, String volume) {
    String repository =
        requireNonNullElse(spec.foundationDB().clientImage(), images.clientLibraries());
    pod.getInitContainers()
        .add(
            new ContainerBuilder()
                .withName("client-" + minor(version).replace('.', '-'))
                .withImage(repository + ":" + version)
                .withArgs("--mode", "init", flag, minor(version), "--output-dir", MOUNTS + volume)
                .withResources(container.getResources())
                .withSecurityContext(container.getSecurityContext())
                .addNewVolumeMount()
                .withName(volume)
                .withMountPath(MOUNTS + volume)
                .endVolumeMount()
                .build());
  }

  private static String minor(String version) {
    return version.substring(0, version.lastIndexOf('.'));
  }

  /** Annotates the template with a hash of itself and of the contents that it only refers to. */
  PodTemplateSpec finish(String contentDigest) {
    for (EnvVar wish : overrides.env()) {
      container.getEnv().removeIf(own -> own.getName().equals(wish.getName()));
      container.getEnv().add(wish);
    }
    String hash = Digest.of(Overrides.JSON.asJson(template), contentDigest);
    template.getMetadata().getAnnotations().put(Labels.HASH, hash);
    return template;
  }

  static String annotationField(String key) {
    return "metadata.annotations['" + key + "']";
  }
}
