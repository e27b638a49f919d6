package io.fdblens.operator.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.ClickHouseSpec;
import io.fdblens.core.spec.ClusterFileSpec;
import io.fdblens.core.spec.ConnectionString;
import io.fdblens.core.spec.FoundationDbSpec;
import io.fdblens.core.spec.KeyRef;
import io.fdblens.core.spec.NameRef;
import io.fdblens.core.spec.Spec;
import io.fdblens.operator.objects.ReferencedValues;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the objects that one resource names. They are fetched by name and never watched, so the
 * operator needs no right to list Secrets and holds in memory only those that a resource names.
 */
final class ReferenceReader {
  private static final ResourceDefinitionContext FOUNDATIONDB_CLUSTER =
      new ResourceDefinitionContext.Builder()
          .withGroup("apps.foundationdb.org")
          .withVersion("v1beta2")
          .withKind("FoundationDBCluster")
          .withPlural("foundationdbclusters")
          .withNamespaced(true)
          .build();

  private final KubernetesClient client;
  private final String namespace;
  private final Map<String, Map<String, String>> secrets = new HashMap<>();

  ReferenceReader(KubernetesClient client, String namespace) {
    this.client = client;
    this.namespace = namespace;
  }

  /** Throws a {@link Problem} that says what is missing. */
  ReferencedValues read(Spec spec) {
    ReferencedValues job = readForJob(spec);
    return new ReferencedValues(
        job.connectionString(), job.versions(), job.tls(), endpoint(spec.clickhouse()));
  }

  /** Leaves out ClickHouse's login and CA, which a Job does not use. */
  ReferencedValues readForJob(Spec spec) {
    List<String> versions = new ArrayList<>();
    String connection =
        spec.clusterFile() == null ? null : connectionString(spec.clusterFile(), versions);
    FoundationDbSpec.Tls tls = spec.foundationDB().tls();
    return new ReferencedValues(
        connection,
        List.copyOf(versions),
        tls == null || spec.clusterFile() == null ? null : tlsFiles(tls, spec.clusterFile()),
        Endpoint.open(requireNonNull(spec.clickhouse().url()), spec.clickhouse().database()));
  }

  /** Takes the keys that cert-manager writes, or those that FoundationDB's operator documents. */
  private ReferencedValues.Tls tlsFiles(FoundationDbSpec.Tls tls, ClusterFileSpec source) {
    Set<String> keys = secretData(tls.secretName()).keySet();
    boolean pem = keys.contains("cert.pem") && !keys.contains("tls.crt");
    return new ReferencedValues.Tls(
        pem(new KeyRef(tls.secretName(), pem ? "cert.pem" : "tls.crt"), true),
        pem(new KeyRef(tls.secretName(), pem ? "key.pem" : "tls.key"), true),
        ca(tls, keys, source.foundationDBClusterRef()));
  }

  private ReferencedValues.Pem ca(
      FoundationDbSpec.Tls tls, Set<String> keys, @Nullable NameRef cluster) {
    ClickHouseSpec.Ca named = tls.ca();
    if (named != null) {
      return named.secretKeyRef() != null
          ? pem(named.secretKeyRef(), true)
          : pem(requireNonNull(named.configMapKeyRef()), false);
    }
    for (String key : List.of("ca.crt", "ca.pem")) {
      if (keys.contains(key)) {
        return pem(new KeyRef(tls.secretName(), key), true);
      }
    }
    if (cluster != null) {
      // Where FoundationDB's operator puts the cluster's trustedCAs.
      return pem(new KeyRef(cluster.name() + "-config", "ca-file"), false);
    }
    throw new Problem(
        "KeyNotFound",
        "waiting for the key ca.crt in the Secret %s; or name the CA in spec.foundationDB.tls.ca"
            .formatted(tls.secretName()));
  }

  private ReferencedValues.Pem pem(KeyRef ref, boolean inSecret) {
    return new ReferencedValues.Pem(ref, inSecret, inSecret ? secret(ref) : configMap(ref));
  }

  private String connectionString(ClusterFileSpec source, List<String> versions) {
    if (source.connectionString() != null) {
      return ConnectionString.parse(source.connectionString());
    }
    if (source.foundationDBClusterRef() != null) {
      return fromCluster(source.foundationDBClusterRef().name(), versions);
    }
    return ConnectionString.parse(value(source.secretKeyRef(), source.configMapKeyRef()));
  }

  /** Adds the target version too: FoundationDB's operator waits until every client supports it. */
  private String fromCluster(String name, List<String> versions) {
    GenericKubernetesResource cluster =
        client
            .genericKubernetesResources(FOUNDATIONDB_CLUSTER)
            .inNamespace(namespace)
            .withName(name)
            .get();
    if (cluster == null) {
      throw missing("FoundationDBCluster", name);
    }
    Object connection = cluster.get("status", "connectionString");
    if (!(connection instanceof String text) || text.isBlank()) {
      throw new Problem(
          "FoundationDBClusterNotReady",
          "waiting for the FoundationDBCluster " + name + " to get a connection string");
    }
    Stream.<Object>of(
            cluster.<Object>get("status", "runningVersion"), cluster.<Object>get("spec", "version"))
        .map(String::valueOf)
        .filter(version -> version.matches(FoundationDbSpec.VERSION))
        .forEach(versions::add);
    return ConnectionString.parse(text);
  }

  private Endpoint endpoint(ClickHouseSpec spec) {
    ClickHouseSpec.Credentials login = spec.credentialsSecretRef();
    return new Endpoint(
        ClickHouseSpec.qualified(requireNonNull(spec.url()), namespace),
        spec.database(),
        login == null ? "default" : secret(new KeyRef(login.name(), login.usernameKey())),
        login == null ? "" : secret(new KeyRef(login.name(), login.passwordKey())),
        spec.ca() == null ? null : value(spec.ca().secretKeyRef(), spec.ca().configMapKeyRef()));
  }

  private String value(@Nullable KeyRef inSecret, @Nullable KeyRef inConfigMap) {
    return inSecret != null ? secret(inSecret) : configMap(requireNonNull(inConfigMap));
  }

  private String configMap(KeyRef ref) {
    ConfigMap map = client.configMaps().inNamespace(namespace).withName(ref.name()).get();
    if (map == null) {
      throw missing("ConfigMap", ref.name());
    }
    // FoundationDB's operator writes the key before it has anything to put there.
    return key("ConfigMap", Maps.filterValues(map.getData(), value -> !value.isBlank()), ref);
  }

  private String secret(KeyRef ref) {
    return new String(
        Base64.getDecoder().decode(key("Secret", secretData(ref.name()), ref)), UTF_8);
  }

  private Map<String, String> secretData(String secretName) {
    return secrets.computeIfAbsent(
        secretName,
        name -> {
          Secret secret = client.secrets().inNamespace(namespace).withName(name).get();
          if (secret == null) {
            throw missing("Secret", name);
          }
          return secret.getData();
        });
  }

  private static String key(String kind, Map<String, String> data, KeyRef ref) {
    String value = data.get(ref.key());
    if (value == null) {
      throw new Problem(
          "KeyNotFound",
          "waiting for a value under the key %s in the %s %s"
              .formatted(ref.key(), kind, ref.name()));
    }
    return value;
  }

  private Problem missing(String kind, String name) {
    return new Problem(
        kind + "NotFound",
        "waiting for the %s %s in the namespace %s".formatted(kind, name, namespace));
  }
}
