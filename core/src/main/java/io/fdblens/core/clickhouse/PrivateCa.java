package io.fdblens.core.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Trusts a CA that is held in memory, as the operator holds one that it read from a Secret. */
final class PrivateCa {
  private PrivateCa() {}

  static SSLContext trusting(String pem) {
    try {
      KeyStore roots = KeyStore.getInstance(KeyStore.getDefaultType());
      roots.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8)))) {
        roots.setCertificateEntry("ca" + roots.size(), certificate);
      }
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(roots);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new Problem(BadInput.CA, "ClickHouse's CA is not a PEM certificate", e);
    }
  }
}
