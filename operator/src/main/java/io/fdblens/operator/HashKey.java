package io.fdblens.operator;

import static java.net.HttpURLConnection.HTTP_CONFLICT;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.core.Problem;
import java.util.UUID;

/**
 * The random key of every hash that covers a password or a private key. Such a hash is on a pod for
 * all to read, and without the key no guess can be tested against it. It is kept in a Secret beside
 * the operator, so that every replica and every run gives the same hashes.
 */
final class HashKey {
  private static final String SECRET = "fdblens-hash-key";
  private static final String KEY = "key";

  private HashKey() {}

  static String createOrRead(KubernetesClient client) {
    Secret fresh =
        new SecretBuilder()
            .withNewMetadata()
            .withName(SECRET)
            .endMetadata()
            .withImmutable(true)
            .addToStringData(KEY, UUID.randomUUID().toString())
            .build();
    Secret stored;
    try {
      stored = client.resource(fresh).create();
    } catch (KubernetesClientException e) {
      if (e.getCode() != HTTP_CONFLICT) {
        throw e;
      }
      stored = client.resource(fresh).get();
    }
    String key = stored == null ? "" : stored.getData().getOrDefault(KEY, "");
    if (key.isEmpty()) {
      throw new Problem(
          "HashKeyMissing",
          "the Secret %s/%s holds no key; delete it, and the operator makes another"
              .formatted(client.getNamespace(), SECRET));
    }
    return key;
  }
}
