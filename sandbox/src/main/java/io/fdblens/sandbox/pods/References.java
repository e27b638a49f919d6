package io.fdblens.sandbox.pods;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the ConfigMaps and Secrets that a pod names. If one is missing, the container waits with
 * this reason.
 */
record References(KubernetesClient client, String namespace, String reason) {
  Map<String, byte[]> configMap(String name, @Nullable Boolean optional) {
    ConfigMap map = client.configMaps().inNamespace(namespace).withName(name).get();
    if (map == null) {
      allowMissing("configmap \"" + name + "\"", optional);
      return Map.of();
    }
    Map<String, byte[]> data = decode(map.getBinaryData());
    map.getData().forEach((key, value) -> data.put(key, value.getBytes(UTF_8)));
    return data;
  }

  Map<String, byte[]> secret(String name, @Nullable Boolean optional) {
    Secret secret = client.secrets().inNamespace(namespace).withName(name).get();
    if (secret == null) {
      allowMissing("secret \"" + name + "\"", optional);
      return Map.of();
    }
    return decode(secret.getData());
  }

  byte @Nullable [] key(Map<String, byte[]> data, String key, @Nullable Boolean optional) {
    if (!data.containsKey(key)) {
      allowMissing("key " + key, optional);
    }
    return data.get(key);
  }

  private void allowMissing(String what, @Nullable Boolean optional) {
    if (optional == null || !optional) {
      throw new CannotStart(reason, what + " not found");
    }
  }

  private static Map<String, byte[]> decode(Map<String, String> encoded) {
    Map<String, byte[]> data = new HashMap<>();
    encoded.forEach((key, value) -> data.put(key, Base64.getDecoder().decode(value)));
    return data;
  }
}
