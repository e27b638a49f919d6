package io.fdblens.sandbox.pods;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.fabric8.kubernetes.api.model.DownwardAPIVolumeFile;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import io.fdblens.sandbox.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A pod's volumes, as directories. */
final class Volumes {
  private final Node node;
  private final Pod pod;
  private final Scratch directory;
  private final References references;

  Volumes(Node node, Pod pod, Scratch directory) {
    this.node = node;
    this.pod = pod;
    this.directory = directory;
    this.references =
        new References(node.client(), pod.getMetadata().getNamespace(), "ContainerCreating");
  }

  Path path(String name) {
    Volume volume =
        pod.getSpec().getVolumes().stream().filter(v -> v.getName().equals(name)).findAny().get();
    if (volume.getHostPath() != null) {
      return Path.of(volume.getHostPath().getPath());
    }
    if (volume.getPersistentVolumeClaim() != null) {
      return node.claim(references.namespace(), volume.getPersistentVolumeClaim().getClaimName());
    }
    return directory.directory(name).path();
  }

  /** Brings the files that come from ConfigMaps and Secrets up to date. */
  void refresh() {
    for (Volume volume : pod.getSpec().getVolumes()) {
      Path target = path(volume.getName());
      if (volume.getConfigMap() != null) {
        var map = volume.getConfigMap();
        configMap(target, map.getName(), map.getItems(), map.getOptional());
      } else if (volume.getSecret() != null) {
        var secret = volume.getSecret();
        secret(target, secret.getSecretName(), secret.getItems(), secret.getOptional());
      } else if (volume.getDownwardAPI() != null) {
        fields(target, volume.getDownwardAPI().getItems());
      } else if (volume.getProjected() != null) {
        volume.getProjected().getSources().forEach(source -> project(target, source));
      }
    }
  }

  private void project(Path target, VolumeProjection source) {
    if (source.getConfigMap() != null) {
      var map = source.getConfigMap();
      configMap(target, map.getName(), map.getItems(), map.getOptional());
    } else if (source.getSecret() != null) {
      var secret = source.getSecret();
      secret(target, secret.getName(), secret.getItems(), secret.getOptional());
    } else if (source.getDownwardAPI() != null) {
      fields(target, source.getDownwardAPI().getItems());
    }
  }

  private void fields(Path target, List<DownwardAPIVolumeFile> items) {
    for (DownwardAPIVolumeFile item : items) {
      String text = DownwardApi.field(pod, item.getFieldRef());
      replace(target.resolve(item.getPath()), text.getBytes(UTF_8));
    }
  }

  private void configMap(
      Path target, String name, List<KeyToPath> items, @Nullable Boolean optional) {
    fill(target, references.configMap(name, optional), items, optional);
  }

  private void secret(Path target, String name, List<KeyToPath> items, @Nullable Boolean optional) {
    fill(target, references.secret(name, optional), items, optional);
  }

  private void fill(
      Path target, Map<String, byte[]> data, List<KeyToPath> items, @Nullable Boolean optional) {
    if (items.isEmpty()) {
      data.forEach((key, content) -> replace(target.resolve(key), content));
    }
    for (KeyToPath item : items) {
      byte[] content = references.key(data, item.getKey(), optional);
      if (content != null) {
        replace(target.resolve(item.getPath()), content);
      }
    }
  }

  /** As under a kubelet, the file is read-only and a reader never sees half of it. */
  private void replace(Path file, byte[] content) {
    try {
      if (Files.exists(file) && Arrays.equals(Files.readAllBytes(file), content)) {
        return;
      }
      Path next = Files.write(directory.file(".next"), content);
      Files.setPosixFilePermissions(next, PosixFilePermissions.fromString("r--r--r--"));
      Files.createDirectories(file.resolveSibling(""));
      Files.move(next, file, ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
