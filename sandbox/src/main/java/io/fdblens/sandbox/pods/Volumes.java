package io.fdblens.sandbox.pods;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.fabric8.kubernetes.api.model.DownwardAPIVolumeFile;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Volume;
import io.fdblens.sandbox.ScratchDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A pod's volumes, as directories. One of a kind that the operator never uses stays empty. */
final class Volumes {
  private final LocalNode node;
  private final Pod pod;
  private final ScratchDirectory directory;
  private final References references;

  Volumes(LocalNode node, Pod pod, ScratchDirectory directory) {
    this.node = node;
    this.pod = pod;
    this.directory = directory;
    this.references =
        new References(node.client(), pod.getMetadata().getNamespace(), "ContainerCreating");
  }

  Path path(String name) {
    Volume volume =
        pod.getSpec().getVolumes().stream().filter(v -> v.getName().equals(name)).findAny().get();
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
        var data = references.configMap(map.getName(), map.getOptional());
        fill(target, data, map.getItems(), map.getOptional());
      } else if (volume.getSecret() != null) {
        var secret = volume.getSecret();
        var data = references.secret(secret.getSecretName(), secret.getOptional());
        fill(target, data, secret.getItems(), secret.getOptional());
      } else if (volume.getDownwardAPI() != null) {
        fields(target, volume.getDownwardAPI().getItems());
      }
    }
  }

  private void fields(Path target, List<DownwardAPIVolumeFile> items) {
    for (DownwardAPIVolumeFile item : items) {
      String text = DownwardApi.field(pod, item.getFieldRef());
      replace(target.resolve(item.getPath()), text.getBytes(UTF_8));
    }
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
