package io.fdblens.operator.objects;

import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.KeyRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The contents of the Secrets, ConfigMaps and FoundationDBCluster that a resource refers to.
 *
 * @param connectionString null for a capture
 * @param versions the releases that its FoundationDBCluster runs or is moving to
 */
public record ReferencedValues(
    @Nullable String connectionString,
    List<String> versions,
    @Nullable Tls tls,
    Endpoint clickHouse) {

  /** FoundationDB's client certificate, its private key and the certificates to trust. */
  public record Tls(Pem certificate, Pem key, Pem ca) {}

  /** A file and the key of the Secret or ConfigMap that holds it. */
  public record Pem(KeyRef source, boolean inSecret, String text) {
    /** Leaves out the text, which may be a private key. */
    @Override
    public String toString() {
      return source.toString();
    }
  }

  /** Changes with the text of any TLS file. */
  String tlsDigest() {
    return tls == null
        ? ""
        : Digest.of(tls.certificate().text(), tls.key().text(), tls.ca().text());
  }
}
