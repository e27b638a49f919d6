package io.fdblens.core.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the pods talk to FoundationDB. */
public record FoundationDbSpec(
    @Field(
            value =
                "The releases to load client libraries for, beside 7.3, which is always loaded. Name both during an upgrade, and '7.3.78' for the build without AVX. A foundationDBClusterRef adds its own.",
            maxItems = 4,
            maxLength = 32,
            pattern = VERSION,
            hint = "must be a full release in quotes, such as '7.4.5'")
        List<String> versions,
    @Field(
            value =
                "The image repository that the libraries are copied from; its tags are releases. Default: the operator's setting.",
            pattern = "^(?:[^\\s@]*/)?[^\\s@/:]+$",
            hint = "must be an image repository without a tag")
        @Nullable String clientImage,
    @Field("The client certificate, for a cluster that uses TLS.") @Nullable Tls tls) {

  public static final String VERSION = "^[0-9]{1,2}[.][0-9]{1,2}[.][0-9]{1,4}(?:-[a-z0-9]+)?$";

  public record Tls(
      @Field(
              value =
                  "A Secret with the keys tls.crt and tls.key, as cert-manager writes it, or cert.pem and key.pem, as FoundationDB's operator documents it.",
              required = true,
              pattern = KeyRef.NAME,
              hint = KeyRef.NAME_HINT)
          String secretName,
      @Field(
              "The certificates to trust. Default: ca.crt or ca.pem in that Secret, or else the trustedCAs of the foundationDBClusterRef.")
          ClickHouseSpec.@Nullable Ca ca,
      @Field(
              value = "FoundationDB's peer verification rules, as in FDB_TLS_VERIFY_PEERS.",
              maxLength = 1024)
          @Nullable String verifyPeers) {}
}
